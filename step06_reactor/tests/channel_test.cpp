// A reader and a writer of one descriptor.
#include "channel.hpp"

#include <gtest/gtest.h>
#include <sys/socket.h>

#include <array>
#include <string>
#include <thread>

#include "net/descriptor.hpp"
#include "noting_poller.hpp"

namespace {

struct Channels : testing::Test {
  Channels() { connect(); }

  void connect() {
    std::array<int, 2> ends{};
    near.close();
    far.close();
    EXPECT_EQ(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
    near = net::Descriptor{ends[0]};
    far = net::Descriptor{ends[1]};
  }
  void make_readable() const { EXPECT_EQ(::write(far.get(), "x", 1), 1); }

  net::Descriptor near;
  net::Descriptor far;
  Notes notes;
  Reactor reactor{std::make_unique<NotingPoller>(notes)};
  std::string order;
};

TEST_F(Channels, TheReaderAndTheWriterEachHearOnlyTheirOwnNews) {
  Channel channel{reactor, near.get()};
  channel.start(Interest::read, [&] {
    order += 'r';
    channel.stop(Interest::read);
  });
  channel.start(Interest::write, [&] {
    order += 'w';
    if (order.size() == 3) make_readable();
    if (order.size() > 3) channel.stop(Interest::write);
  });
  reactor.run();
  EXPECT_EQ(order, "wwwrw");
  EXPECT_EQ(notes.timeouts.size(), 4);  // One wait in each turn, even when both are ready.
}

TEST_F(Channels, ASecondReaderIsRefusedThroughAnyChannel) {
  Channel channel{reactor, near.get()};
  channel.start(Interest::read, [&] { reactor.stop(); });
  EXPECT_THROW(channel.start(Interest::read, [] {}), std::logic_error);
  EXPECT_THROW(Channel(reactor, near.get()).start(Interest::read_or_write, [] {}),
               std::logic_error);
  make_readable();
  reactor.run();
  EXPECT_EQ(notes.timeouts.size(), 1);
}

TEST_F(Channels, AReaderThatDestroysTheChannelSilencesTheWriterAndEndsTheWatch) {
  std::optional<Channel> channel{std::in_place, reactor, near.get()};
  channel->start(Interest::read, [&] { channel.reset(); });
  channel->start(Interest::write, [&] { order += 'w'; });
  make_readable();
  reactor.run();
  EXPECT_EQ(order, "");
}

TEST_F(Channels, ANewSocketWithTheOldNumberIsRegisteredAfresh) {
  const int number = near.get();
  std::optional<Channel> channel{std::in_place, reactor, number};
  channel->start(Interest::write, [&] {
    channel.reset();
    connect();
    ASSERT_EQ(near.get(), number);
    channel.emplace(reactor, number).start(Interest::write, [&] { channel.reset(); });
  });
  reactor.run();
  EXPECT_EQ(notes.changes, 4);
}

TEST_F(Channels, ACallbackThatStopsAndThenThrowsLeavesNoWatch) {
  Channel channel{reactor, near.get()};
  channel.start(Interest::write, [&] {
    channel.stop(Interest::write);
    throw std::range_error{"from a callback"};
  });
  EXPECT_THROW(reactor.run(), std::range_error);
  reactor.run();
  EXPECT_EQ(notes.timeouts.size(), 1);
}

TEST_F(Channels, NextTicksRunBetweenTheReaderAndTheWriterAndMayStopIt) {
  Channel channel{reactor, near.get()};
  channel.start(Interest::read,
                [&] { reactor.next_tick([&] { channel.stop(Interest::read_or_write); }); });
  channel.start(Interest::write, [&] { order += 'w'; });
  make_readable();
  reactor.run();
  EXPECT_EQ(order, "");
}

TEST_F(Channels, AWriterThatIsStartedInThisTurnWaitsForTheNext) {
  Channel channel{reactor, near.get()};
  channel.start(Interest::write, [&] { order += 'x'; });
  channel.start(Interest::read, [&] {
    channel.stop(Interest::read_or_write);
    channel.start(Interest::write, [&] { channel.stop(Interest::write); });
  });
  make_readable();
  reactor.run();
  EXPECT_EQ(order, "");
  EXPECT_EQ(notes.timeouts.size(), 2);
}

TEST_F(Channels, OneCallbackForBothIsCalledOnceInATurn) {
  Channel channel{reactor, near.get()};
  channel.start(Interest::read_or_write, [&] {
    order += 'b';
    reactor.stop();
  });
  make_readable();
  reactor.run();
  EXPECT_EQ(order, "b");
}

TEST_F(Channels, StoppingAndStartingAgainTellsThePollerNothing) {
  Channel channel{reactor, near.get()};
  const Callback again = [&] {
    channel.stop(Interest::write);
    if (notes.timeouts.size() < 10) channel.start(Interest::write, again);
  };
  again();
  reactor.run();
  EXPECT_EQ(notes.changes, 2);
}

TEST_F(Channels, AWatchAndAChannelRefuseEachOtherAndNeitherIsHarmed) {
  Channel channel{reactor, near.get()};
  channel.start(Interest::write, [&] { order += 'c'; });
  reactor.watch(far.get(), Interest::write, [&] { order += 'w'; });
  EXPECT_THROW(reactor.watch(near.get(), Interest::read, [] {}), std::logic_error);
  EXPECT_THROW(Channel(reactor, far.get()), std::logic_error);
  reactor.unwatch(near.get());
  reactor.future_tick([&] { reactor.stop(); });
  reactor.run();
  EXPECT_EQ(order, "cw");
}

TEST_F(Channels, AMovedChannelTakesItsCallbacksWithIt) {
  std::optional<Channel> first{std::in_place, reactor, near.get()};
  std::optional<Channel> second;
  first->start(Interest::write, [&] {
    order += 'w';
    second.reset();
  });
  second.emplace(std::move(*first));
  first.reset();
  reactor.run();
  EXPECT_EQ(order, "w");
}

TEST_F(Channels, AChannelThatItsOwnCallbackOwnsGoesWithTheReactor) {
  std::weak_ptr<Channel> seen;
  {
    Reactor doomed;
    const auto channel = std::make_shared<Channel>(doomed, near.get());
    channel->start(Interest::read, [channel] {});
    channel->start(Interest::write, [channel] {});
    seen = channel;
  }
  EXPECT_TRUE(seen.expired());
}

TEST_F(Channels, AChannelMayOutliveItsReactor) {
  auto doomed = std::make_unique<Reactor>();
  const Channel idle{*doomed, near.get()};
  Channel busy{*doomed, near.get()};
  const auto capture = std::make_shared<int>();
  busy.start(Interest::read, [capture] {});
  doomed.reset();
  EXPECT_EQ(capture.use_count(), 1);
  busy.stop(Interest::read);
}

TEST_F(Channels, NothingIsKeptInTheThreadThatMadeAChannel) {
  std::optional<Channel> channel;
  std::thread{[&] { channel.emplace(reactor, near.get()).start(Interest::read, [] {}); }}.join();
  EXPECT_THROW(Channel(reactor, near.get()).start(Interest::read, [] {}), std::logic_error);
}

TEST_F(Channels, OneThatWasMovedFromOrWhoseReactorHasGoneDoesNotStart) {
  auto short_lived = std::make_unique<Reactor>();
  Channel first{*short_lived, near.get()};
  Channel second = std::move(first);
  // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move): that is the test.
  EXPECT_THROW(first.start(Interest::read, [] {}), std::logic_error);
  EXPECT_NO_THROW(second.start(Interest::read, [] {}));
  short_lived.reset();
  EXPECT_THROW(second.start(Interest::write, [] {}), std::logic_error);
}

}  // namespace
