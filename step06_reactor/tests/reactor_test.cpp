// The reactor's promises, on real pipes and sockets.
#include "reactor.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>

#include <csignal>
#include <stdexcept>
#include <string>

#include "net/pipe.hpp"
#include "noting_poller.hpp"

using namespace std::chrono_literals;
using testing::ElementsAre;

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
  EXPECT_THAT(timeouts, ElementsAre());
}

TEST_F(ReactorTest, ATurnIsSocketsThenTimersThenFutureTicksWithNextTicksBetween) {
  const net::Pipe pipe = readable_pipe();
  reactor.future_tick(note('f'));
  reactor.after(-1s, note('t'));
  reactor.watch(pipe.reader.get(), Interest::read, [&] {
    reactor.next_tick(note('n'));
    reactor.unwatch(pipe.reader.get());
    order += 's';
  });
  reactor.next_tick(note('N'));
  for (const auto set = Clock::now(); Clock::now() == set;) continue;  // Until the timer is due.
  reactor.run();
  EXPECT_EQ(order, "Nsntf");
}

TEST_F(ReactorTest, AWatchLastsUntilItIsRemovedAndWaitsWithNoLimit) {
  const net::Pipe pipe = readable_pipe();
  reactor.watch(pipe.reader.get(), Interest::read, [&, text = std::string(40, 'x')] {
    if (timeouts.size() == 3) reactor.unwatch(pipe.reader.get());
    order += text.back();  // Its captures outlive its own unwatch.
  });
  reactor.run();
  EXPECT_EQ(order, "xxx");
  EXPECT_THAT(timeouts, ElementsAre(-1, -1, -1));
}

TEST_F(ReactorTest, WatchingAgainReplacesTheInterestAndTheCallback) {
  std::array<int, 2> ends{};
  ASSERT_EQ(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
  const net::Descriptor near{ends[0]};
  const net::Descriptor far{ends[1]};
  reactor.watch(near.get(), Interest::read_or_write, [&] {
    reactor.watch(near.get(), Interest::read, note('r'));
    reactor.after(2ms, [&] { reactor.unwatch(near.get()); });
    order += 'w';
  });
  reactor.run();
  EXPECT_EQ(order, "w");
  EXPECT_EQ(timeouts.size(), 2);
}

TEST_F(ReactorTest, AHangUpIsReportedToTheWatcher) {
  net::Pipe pipe;
  pipe.writer.close();
  reactor.watch(pipe.reader.get(), Interest::read, [&] {
    reactor.unwatch(pipe.reader.get());
    order += 'h';
  });
  reactor.run();
  EXPECT_EQ(order, "h");
}

TEST_F(ReactorTest, ANewDescriptorWithAnOldNumberDoesNotGetTheOldEvent) {
  const net::Pipe first = readable_pipe();
  const net::Pipe second = readable_pipe();
  const net::Pipe silent;
  const int reused = second.reader.get();
  reactor.watch(first.reader.get(), Interest::read, [&] {
    reactor.unwatch(first.reader.get());
    reactor.unwatch(reused);
    ASSERT_EQ(::dup2(silent.reader.get(), reused), reused);
    reactor.watch(reused, Interest::read, note('n'));
    reactor.future_tick([&] { reactor.unwatch(reused); });
  });
  reactor.watch(reused, Interest::read, note('o'));
  reactor.run();
  EXPECT_EQ(order, "");
}

TEST_F(ReactorTest, ACallbackMayWatchFarMoreDescriptorsWhileItRuns) {
  const net::Pipe pipe = readable_pipe();
  const net::Descriptor high{::dup2(pipe.reader.get(), 200)};
  reactor.watch(pipe.reader.get(), Interest::read, [&, text = std::string(40, 'x')] {
    reactor.watch(high.get(), Interest::read, [&] { reactor.stop(); });
    reactor.unwatch(pipe.reader.get());
    order = text;
  });
  reactor.run();
  EXPECT_EQ(order, std::string(40, 'x'));
}

TEST_F(ReactorTest, WhatATimerOrAFutureTickAddsWaitsForTheNextTurn) {
  const net::Pipe pipe = readable_pipe();
  Callback timer = [&] {
    order += 't';
    if (order.size() < 100) reactor.after(0ms, timer);
  };
  Callback tick = [&] {
    order += 'f';
    if (order.size() < 100) reactor.future_tick(tick);
  };
  reactor.watch(pipe.reader.get(), Interest::read, [&] {
    order += 's';
    if (order.size() >= 100) reactor.unwatch(pipe.reader.get());
  });
  timer();
  tick();
  reactor.run();
  EXPECT_THAT(order, testing::MatchesRegex("tf(st?f?)+t?"));
}

TEST_F(ReactorTest, NextTicksAreDrainedToTheEndBeforeAnyWait) {
  Callback tick = [&] {
    order += 'n';
    if (order.size() < 1000) reactor.next_tick(tick);
  };
  reactor.future_tick(note('f'));
  reactor.next_tick(tick);
  reactor.run();
  EXPECT_EQ(order, std::string(1000, 'n') + 'f');
}

TEST_F(ReactorTest, ATimerIsNeverEarlyAndCostsOneWait) {
  const auto set = Clock::now();
  Clock::time_point fired;
  reactor.after(2500us, [&] { fired = Clock::now(); });
  reactor.run();
  EXPECT_TRUE(fired - set >= 2500us);
  EXPECT_EQ(timeouts.size(), 1);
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

TEST_F(ReactorTest, ASignalDoesNotStartTheWaitAgainInFull) {
  struct sigaction action {};
  action.sa_handler = [](int) {};
  ASSERT_EQ(::sigaction(SIGALRM, &action, nullptr), 0);
  itimerval alarms{{0, 2000}, {0, 2000}};
  ::setitimer(ITIMER_REAL, &alarms, nullptr);
  reactor.after(50ms, note('t'));  // Under a wait that restarted, this would never fire.
  reactor.run();
  alarms = {};
  ::setitimer(ITIMER_REAL, &alarms, nullptr);
  EXPECT_EQ(order, "t");
  EXPECT_TRUE(std::is_sorted(timeouts.rbegin(), timeouts.rend()));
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

TEST_F(ReactorTest, StopEndsTheRunAfterThisTurnAndAnotherRunCarriesOn) {
  TimerId id;
  id = reactor.every(1ms, [&] {
    order += 't';
    if (order.size() == 2) reactor.stop();
    if (order.size() == 4) reactor.cancel(id);
  });
  reactor.run();
  EXPECT_EQ(order, "tt");
  reactor.run();
  EXPECT_EQ(order, "tttt");
}

TEST_F(ReactorTest, AnExceptionLeavesRunAndLosesNoOtherWork) {
  reactor.future_tick([] { throw std::runtime_error{"from a callback"}; });
  reactor.future_tick(note('f'));
  EXPECT_THROW(reactor.run(), std::runtime_error);
  reactor.run();
  EXPECT_EQ(order, "f");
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
