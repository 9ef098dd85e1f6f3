// Switching, joining, and the two ways in which a fiber is unwound.
#include "fibers/fiber.hpp"

#include <sys/socket.h>

#include "fibers/guarded_stacks.hpp"
#include "fibers/io.hpp"
#include "net/error.hpp"
#include "scope/at_exit.hpp"
#include "step06_reactor/tests/noting_poller.hpp"
#include "testing/course.hpp"
#include "testing/server.hpp"

using namespace std::chrono_literals;

namespace {

// Where an hour's timer takes part, run() returns only if it has been cancelled.
struct Fibers : testing::Test {
  Reactor reactor{std::make_unique<PollPoller>()};
  std::string log;
};

TEST_F(Fibers, TakeTurnsAtTheirWaits) {
  const auto body = [&] {
    log += "start ";
    this_fiber::sleep_for(1ms);
    log += "end ";
  };
  const Fiber first{reactor, body};
  const Fiber second{reactor, body};
  EXPECT_EQ(log, "");
  reactor.run();
  EXPECT_EQ(log, "start start end end ");
}

TEST_F(Fibers, JoinWaitsAndRethrows) {
  Fiber parent{reactor, [&] {
                 Fiber child{reactor, [] {
                               this_fiber::sleep_for(1ms);
                               throw std::range_error{"from the child"};
                             }};
                 child.join();
               }};
  reactor.run();
  EXPECT_THROW(parent.join(), std::range_error);
}

TEST_F(Fibers, ATimeoutUnwindsTheFiberAndClosesItsSocket) {
  const rig::Server silent{rig::stay_silent};
  const auto work = [&] {
    const AtExit note{[&] { log += "destructor"; }};
    fetch(silent.request());
  };
  Fiber fiber{reactor, [&] { this_fiber::with_timeout(100ms, work); }};
  reactor.run();
  EXPECT_THROW(fiber.join(), net::Error);
  EXPECT_EQ(log, "destructor");
  EXPECT_TRUE(rig::eventually([&] { return silent.ended() == 1; }));
}

TEST_F(Fibers, WorkThatEndsInTimeCancelsItsTimeout) {
  const Fiber fiber{reactor, [&] { this_fiber::with_timeout(1h, [&] { log += "done"; }); }};
  reactor.run();
  EXPECT_EQ(log, "done");
}

TEST_F(Fibers, DestroyingOneThatWaitsUnwindsItAndItsChildren) {
  std::optional<Fiber> parent;
  parent.emplace(reactor, [&] {
    Fiber child{reactor, [&] {
                  const AtExit note{[&] { log += "destructor"; }};
                  reactor.future_tick([&] { parent.reset(); });
                  this_fiber::sleep_for(1h);
                }};
    child.join();
  });
  reactor.run();
  EXPECT_EQ(log, "destructor");
}

TEST_F(Fibers, OneThatIsDestroyedBeforeItBeginsNeverRuns) {
  {
    const Fiber fiber{reactor, [&] { log += "ran"; }};
  }
  reactor.run();
  EXPECT_EQ(log, "");
}

TEST_F(Fibers, OnlyAFiberCanWait) {
  EXPECT_THROW(this_fiber::sleep_for(1ms), std::logic_error);
}

// Uses a kibibyte of stack for each level: by alloca, which ASan does not move to the heap.
int descend(std::size_t levels) {
  auto* frame = static_cast<volatile char*>(__builtin_alloca(1024 + levels % 2));
  frame[0] = 1;
  return levels == 0 ? 0 : descend(levels - 1) + frame[0];
}

TEST_F(Fibers, AnOverflowHitsTheGuardPage) {
  // The second's stack is mapped just below the first's, and would take this overflow unnoticed.
  const Fiber first{reactor, [] {
                      this_fiber::sleep_for(1ms);
                      descend(GuardedStacks::size / 1024 + 64);
                      std::_Exit(0);
                    }};
  const Fiber second{reactor, [] { this_fiber::sleep_for(1h); }};
  EXPECT_DEATH(reactor.run(), "");
}

TEST(GuardedStacks, AStackThatWasHandedBackIsUsedAgainButNeverTwiceAtOnce) {
  GuardedStacks::Stack first = GuardedStacks::allocate();
  char* const top = static_cast<char*>(first.sp) - 1;
  *top = 'x';  // A fresh mapping at the same address would hold a zero.
  GuardedStacks::deallocate(first);
  GuardedStacks::Stack second = GuardedStacks::allocate();
  GuardedStacks::Stack third = GuardedStacks::allocate();
  ASSERT_EQ(second.sp, top + 1);
  EXPECT_EQ(*top, 'x');
  EXPECT_NE(third.sp, second.sp);
  GuardedStacks::deallocate(third);
  GuardedStacks::deallocate(second);
}

TEST_F(Fibers, ARetryLoopCannotSwallowTheDeadlineOfItsCaller) {
  const auto keep_trying = [&] {
    for (int tries = 0; tries < 3; ++tries) {
      try {
        this_fiber::with_timeout(100ms, [] { this_fiber::sleep_for(1h); });
      } catch (const std::exception&) {
        log += "again ";
      }
    }
  };
  Fiber fiber{reactor, [&] { this_fiber::with_timeout(0ms, keep_trying); }};
  reactor.run();
  EXPECT_THROW(fiber.join(), net::Error);
  EXPECT_EQ(log, "");
}

TEST_F(Fibers, AReaderAndAWriterShareASocket) {
  const rig::Server server{rig::stay_silent};
  const rig::Peer peer{server.port()};
  const Fiber reader{reactor, [&] {
                       this_fiber::wait_until_ready(peer.fd(), Interest::read);
                       log += 'r';
                     }};
  const Fiber writer{reactor, [&] {
                       this_fiber::wait_until_ready(peer.fd(), Interest::write);
                       log += 'w';
                       ::shutdown(peer.fd(), SHUT_RDWR);
                     }};
  reactor.run();
  EXPECT_EQ(log, "wr");
}

TEST_F(Fibers, ADownloadTellsThePollerAFewThingsHoweverManyItsReads) {
  const rig::Server dripping{rig::drip_a_feed};
  Notes notes;
  Reactor noting{std::make_unique<NotingPoller>(notes)};
  Fiber fiber{noting, [&] { fetch(dripping.request()); }};
  noting.run();
  fiber.join();
  EXPECT_LE(notes.changes, 5);
}

TEST(Pitfall, ARealSleepStopsEveryFiber) {
  EXPECT_THAT(
      run_pitfall("blocking_call").out,
      testing::MatchesRegex("this_fiber: start start start .*this_thread: (start end ){3}.*"));
}

}  // namespace
