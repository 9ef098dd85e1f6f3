// What the reactor promises beyond the loop exercise, whose checks it passes as check_loop_ours.
#include "reactor.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <stdexcept>
#include <string>

#include "net/pipe.hpp"
#include "noting_poller.hpp"

using namespace std::chrono_literals;

namespace {

net::Pipe readable_pipe() {
  net::Pipe pipe;
  EXPECT_EQ(::write(pipe.writer.get(), "x", 1), 1);
  return pipe;
}

// A callback that does nothing, but calls `last_words` when it is destroyed.
Callback leaving(const Callback& last_words) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of a std::function
  return [owned = std::shared_ptr<void>{nullptr, [last_words](void*) { last_words(); }}] {};
}

struct ReactorTest : testing::Test {
  Callback note(char letter) {
    return [this, letter] { order += letter; };
  }

  Notes notes;
  std::vector<int>& timeouts = notes.timeouts;
  Reactor reactor{std::make_unique<NotingPoller>(notes)};
  std::string order;
};

}  // namespace

TEST_F(ReactorTest, ReturnsWithoutWaitingWhenNothingIsLeft) {
  reactor.cancel(reactor.after(1h, note('t')));
  reactor.run();
  EXPECT_TRUE(timeouts.empty());
}

TEST_F(ReactorTest, TheLongestDelayDoesNotOverflowIntoThePast) {
  reactor.after(Clock::duration::max(), note('x'));
  reactor.after(std::chrono::seconds::max(), note('x'));
  reactor.every(std::chrono::years{300}, note('x'));
  reactor.after(std::chrono::hours::min(), note('t'));
  reactor.after(1ms, [&] { reactor.stop(); });
  reactor.run();
  EXPECT_EQ(order, "t");
}

TEST_F(ReactorTest, PollIsGivenOnlyWhatIsWatched) {
  const net::Pipe pipe = readable_pipe();
  const net::Descriptor high{::dup2(pipe.reader.get(), 200)};
  reactor.watch(high.get(), Interest::read, [&] { reactor.unwatch(high.get()); });
  rlimit usual{};
  ::getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit low{100, usual.rlim_max};  // poll() refuses more entries than this.
  ::setrlimit(RLIMIT_NOFILE, &low);
  EXPECT_NO_THROW(reactor.run());
  ::setrlimit(RLIMIT_NOFILE, &usual);
}

TEST_F(ReactorTest, ANegativeDescriptorIsRefused) {
  EXPECT_THROW(reactor.watch(-1, Interest::read, note('x')), std::invalid_argument);
}

TEST_F(ReactorTest, AWatchThatAnotherCallbackKeepsReplacingStillHasEveryTurn) {
  const net::Pipe first = readable_pipe();
  const net::Pipe second = readable_pipe();
  reactor.watch(second.reader.get(), Interest::read, note('x'));
  reactor.watch(first.reader.get(), Interest::read, [&] {
    reactor.watch(second.reader.get(), Interest::read_or_write, note('b'));
    if (timeouts.size() == 3) reactor.stop();
  });
  reactor.run();
  EXPECT_EQ(order, "bbb");
  EXPECT_EQ(notes.changes, 3);  // Two new watches, and one change of interest.
}

TEST_F(ReactorTest, ACallbackThatCallsRunIsRefusedAndNothingIsLost) {
  reactor.future_tick([&] { EXPECT_THROW(reactor.run(), std::logic_error); });
  reactor.future_tick([&] { reactor.run(); });
  reactor.future_tick(note('f'));
  EXPECT_THROW(reactor.run(), std::logic_error);
  reactor.run();
  EXPECT_EQ(order, "f");
}

TEST_F(ReactorTest, WhatACallbackOwnsMayCallTheReactorAsItGoes) {
  const net::Pipe pipe;
  const int fd = pipe.reader.get();
  reactor.watch(fd, Interest::read, leaving([&] {
                  reactor.unwatch(fd);
                  reactor.watch(500, Interest::read, [] {});
                  reactor.unwatch(500);
                }));
  reactor.unwatch(fd);
  reactor.after(0ms, leaving([&] { reactor.next_tick(note('n')); }));
  reactor.run();
  EXPECT_EQ(order, "n");
}

TEST_F(ReactorTest, WhatACallbackOwnsMayCallAReactorThatIsBeingDestroyed) {
  {
    TimerId timer;
    Reactor doomed;
    const auto last_words = [&] {
      doomed.unwatch(1);
      doomed.cancel(timer);
      doomed.future_tick(leaving(note('.')));
    };
    timer = doomed.after(1h, leaving(last_words));
    for (const int fd : {0, 1}) doomed.watch(fd, Interest::read, leaving(last_words));
    doomed.future_tick(leaving(last_words));
    doomed.next_tick(leaving(last_words));
  }
  EXPECT_EQ(order, ".....");
}
