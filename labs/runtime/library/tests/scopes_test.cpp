// Scopes, deadlines, and the first of several waits.
#include <sys/resource.h>

#include "shared/on_a_loop.hpp"

namespace {

using Scopes = OnALoop;
using Deadlines = OnALoop;
using Races = OnALoop;

long peak_kib() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;
#endif
  return usage.ru_maxrss;
}

TEST_F(Scopes, OneWaitsForChildrenThatItsChildrenStart) {
  run_scope([&](Scope& scope) -> Task<> {
    scope.start([&](Context context) -> Task<> {
      co_await sleep_for(context, 1ms);
      scope.start([&](Context later) -> Task<> {
        co_await sleep_for(later, 1ms);
        log += "second ";
      });
      log += "first ";
    });
    log += "body ";
    co_return;
  });
  EXPECT_EQ(log, "body first second ");
}

TEST_F(Scopes, TwoHundredThousandFinishedChildrenHoldNothing) {
  const auto captured = std::make_shared<int>();
  const long before = peak_kib();
  run_scope([&](Scope& scope) -> Task<> {
    Condition go;
    for (int batch = 0; batch < 200; ++batch) {
      for (int i = 0; i < 500; ++i) {
        scope.start([captured](Context) -> Task<> { co_return; });
        scope.start([captured, &go](Context context) -> Task<> { co_await go.wait(context); });
      }
      co_await sleep_for(scope.context(), 0ms);
      go.notify_all();
      co_await sleep_for(scope.context(), 0ms);
      EXPECT_EQ(captured.use_count(), 1);
    }
  });
  if (!UNBLOCK_IS_SANITIZED) {  // A sanitizer keeps freed memory from being used again.
    EXPECT_LT(peak_kib() - before, 4000);
  }
}

TEST_F(Scopes, AFinishedChildsSocketIsClosedWhileTheBodyRuns) {
  auto ends = connected_pair();
  run_scope([&](Scope& scope) -> Task<> {
    scope.start(
        [end = std::move(ends[0])](const Context& context) { return sleep_for(context, 1ms); });
    AsyncSocket other{reactor, std::move(ends[1])};
    const auto read = [&](const Context& context) { return other.read(context); };
    log = "[" + co_await with_deadline(unstoppable, 20s, read) + "]";
  });
  EXPECT_EQ(log, "[]");
}

TEST_F(Scopes, AFailureStopsTheSiblingsAndIsThrownOnceTheyHaveEnded) {
  const auto body = [&](Scope& scope) -> Task<> {
    scope.start(lingers);
    scope.start([&](Context context) -> Task<> {
      try {
        co_await sleep_for(context, 1h);
      } catch (const Stopped&) {
        throw std::length_error{"the second failure"};
      }
    });
    co_await sleep_for(scope.context(), 1ms);
    throw std::range_error{"the first failure"};
  };
  EXPECT_THROW(run_scope(body), std::range_error);
  EXPECT_EQ(log, "asked tidied ");
  EXPECT_FALSE(root.context().stop.stop_requested());
}

TEST_F(Scopes, OneEndsItsOwnRequestButPassesOnItsParents) {
  const auto body = [&](Scope& scope) -> Task<> {
    scope.start(lingers);
    scope.request_stop();
    log += "requested ";
    co_return;
  };
  run_scope(body);
  EXPECT_EQ(log, "requested asked tidied ");
  root.request_stop();
  EXPECT_THROW(run_scope(body), Stopped);
}

Task<> start_the_next(Scope& scope, int& left) {
  if (--left > 0) scope.start([&](Context) { return start_the_next(scope, left); });
  co_return;
}

TEST_F(Scopes, AChainOfChildrenDoesNotOverflowTheStack) {
  int left = 100'000;
  run_scope([&](Scope& scope) { return start_the_next(scope, left); });
  EXPECT_EQ(left, 0);
}

TEST_F(Scopes, AChildThatIsStartedWhileItsScopeIsDestroyedNeverRuns) {
  const auto body = [&](Scope& scope) -> Task<> {
    const AtExit goodbye{[&] { scope.start(lingers); }};
    co_await sleep_for(unstoppable, 1h);
  };
  auto scope = started(with_scope(root.context(), body));
  reactor.future_tick([&] {
    root.request_stop();
    scope.reset();
  });
  reactor.run();
  EXPECT_EQ(log, "");
}

TEST_F(Deadlines, ARetryLoopHearsOfItsOwnButNotOfItsCallers) {
  const auto keep_trying = [&](Context context) -> Task<> {
    for (const Clock::duration patience : {Clock::duration{}, Clock::duration{1h}}) {
      try {
        co_await with_deadline(context, patience, lingers);
      } catch (const std::exception&) {
        log += "again ";
        reactor.after({}, [&] { root.request_stop(); });
      }
    }
  };
  EXPECT_THROW(run(with_deadline(root.context(), 1h, keep_trying)), Stopped);
  EXPECT_EQ(log, "asked tidied again asked tidied ");
}

TEST_F(Deadlines, AnOuterOneCutsALongerOneShort) {
  const auto patient = [&](const Context& context) { return with_deadline(context, 1h, lingers); };
  EXPECT_THAT([&] { run(with_deadline(root.context(), 1ms, patient)); },
              testing::ThrowsMessage<net::Error>(testing::HasSubstr("0.001 s")));
}

TEST_F(Deadlines, AStopOfTheWorksOwnIsNoTimeout) {
  const auto give_up = [&](Context context) -> Task<> {
    StopSwitch own{context};
    own.request_stop();
    co_await sleep_for(own.context(), 1h);
  };
  EXPECT_THROW(run(with_deadline(unstoppable, 1h, give_up)), Stopped);
}

TEST_F(Deadlines, OneEndsAWriterWhosePeerAlwaysKeepsUp) {
  auto ends = connected_pair();
  AsyncSocket socket{reactor, std::move(ends[0])};
  const auto pour = [&](Context context) -> Task<> {
    for (int i = 0; i < 1000; ++i) {
      co_await socket.write_all(context, "x");
      char byte = 0;
      ::recv(ends[1].get(), &byte, 1, 0);
    }
  };
  EXPECT_THROW(run(with_deadline(unstoppable, 0ms, pour)), net::Error);
}

TEST_F(Deadlines, OneEndsTwoTasksThatWouldKeepEachOtherBusyForEver) {
  Queue<int> queue{1};
  const auto body = [&](Scope& scope) -> Task<> {
    scope.start([&](Context context) -> Task<> {
      while (true) co_await queue.push(context, 1);
    });
    while (true) co_await queue.pop(scope.context());
  };
  const auto busy = [&](const Context& context) { return with_scope(context, body); };
  EXPECT_THROW(run(with_deadline(unstoppable, 5ms, busy)), net::Error);
}

TEST_F(Races, TheLosersAreStoppedAndWaitedFor) {
  const auto nap = [](Context own) { return sleep_for(own, 1ms); };
  const auto [slow, quick, slower] = run(first_of(root.context(), lingers, nap, lingers));
  EXPECT_TRUE(quick && !slow && !slower);
  EXPECT_EQ(log, "asked asked tidied tidied ");
}

TEST_F(Races, AnItemThatALoserHasTakenIsNotLostEvenToAnError) {
  for (const bool fails : {false, true}) {
    Queue<int> left{1};
    Queue<int> right{1};
    reactor.after(1ms, [&] {
      if (fails) left.close();
      left.try_push(1);
      right.try_push(2);
    });
    const auto [first, second] = run(first_of(
        root.context(), [&](Context own) { return left.pop(own); },
        [&](Context own) { return right.pop(own); }));
    EXPECT_EQ(first.has_value(), !fails);
    EXPECT_EQ(second, 2);
  }
}

TEST_F(Races, WithNoValueItThrowsTheErrorOrTheCallersStop) {
  const auto fail = [](Context) -> Task<int> { throw std::range_error{"no"}; };
  EXPECT_THROW(run(first_of(root.context(), lingers, fail)), std::range_error);
  root.request_stop();
  EXPECT_THROW(run(first_of(root.context(), lingers, lingers)), Stopped);
}

}  // namespace
