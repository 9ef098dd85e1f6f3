// A number in a test's name is the rule of Promises/A+ that it checks.
#include <gtest/gtest.h>

#include "promises/combine.hpp"
#include "promises/io.hpp"
#include "testing/server.hpp"

using namespace std::chrono_literals;

namespace {

struct Promises : testing::Test {
  Promises() {
    on_unhandled_rejection = [this](const std::exception_ptr&) { log += "unhandled "; };
  }

  static std::exception_ptr error(const char* words) {
    return std::make_exception_ptr(std::runtime_error{words});
  }
  Promise<int> resolved(int value) {
    Promise<int> promise{reactor};
    promise.resolve(value);
    return promise;
  }
  Promise<int> rejected(const char* words) {
    Promise<int> promise{reactor};
    promise.reject(error(words));
    return promise;
  }
  Promise<int> after(Clock::duration wait, int value) {
    return delay(reactor, wait).then([value](Nothing) { return value; });
  }
  // Runs the reactor, and returns the log, with the promise's outcome in it.
  template <class T>
  std::string outcome(const Promise<T>& promise) {
    promise.then([this](const T& value) { log += testing::PrintToString(value); })
        .template catching<std::exception>([this](const std::exception& e) { log += e.what(); });
    reactor.run();
    return std::exchange(log, "");
  }

  std::string log;
  Reactor reactor;
};

TEST_F(Promises, Rule2_1_SettlesOnce) {
  const Promise<int> kept = resolved(1);
  const Promise<int> broken = rejected("first");
  for (const auto& promise : {kept, broken}) {
    promise.resolve(2);
    promise.reject(error("second"));
    promise.cancel();
  }
  EXPECT_EQ(outcome(kept), "1");
  EXPECT_EQ(outcome(broken), "first");
}

TEST_F(Promises, Rule2_2_4_AHandlerRunsLaterButBeforeAnyOtherWork) {
  const Promise<int> promise{reactor};
  promise.then([&](int) { log += "early "; });
  reactor.future_tick([&] {
    promise.resolve(1);
    promise.then([&](int) { log += "late "; });
    log += "resolved ";
  });
  reactor.future_tick([&] { log += "other"; });
  reactor.run();
  EXPECT_EQ(log, "resolved early late other");
}

TEST_F(Promises, Rule2_2_6_HandlersRunOnceEachInOrder) {
  const Promise<int> promise = resolved(1);
  promise.then([&](int) {
    log += 'a';
    promise.then([&](int) { log += 'c'; });
  });
  promise.then([&](int) { log += 'b'; });
  reactor.run();
  EXPECT_EQ(log, "abc");
}

TEST_F(Promises, Rule2_2_7_WhatAHandlerReturnsOrThrowsSettlesTheNext) {
  EXPECT_EQ(outcome(resolved(1).then([](int n) { return n + 0.5; })), "1.5");
  EXPECT_EQ(outcome(resolved(1).then([](int) -> int { throw std::logic_error{"oh"}; })), "oh");
  EXPECT_EQ(outcome(rejected("no").catching<std::runtime_error>([](auto&) { return 7; })), "7");
}

TEST_F(Promises, Rule2_2_7_AnOutcomeSkipsTheHandlersThatAreNotForIt) {
  const auto seven = [](const auto&) { return 7; };
  EXPECT_EQ(outcome(rejected("no").then(seven).catching<std::logic_error>(seven)), "no");
  EXPECT_EQ(outcome(resolved(1).catching<std::exception>(seven)), "1");
}

TEST_F(Promises, Rule2_3_1_APromiseCannotWaitForItself) {
  const Promise<int> promise{reactor};
  promise.resolve(promise);
  EXPECT_EQ(outcome(promise), "a cycle");
}

TEST_F(Promises, Rule2_3_2_AReturnedPromiseIsFlattened) {
  EXPECT_EQ(outcome(resolved(1).then([&](int) { return after(1ms, 2); })), "2");
  EXPECT_EQ(outcome(resolved(1).then([&](int) { return rejected("inner"); })), "inner");
}

TEST_F(Promises, OneThatFollowsAnotherCannotBeSettledMeanwhile) {
  const Promise<int> promise{reactor};
  promise.resolve(after(1ms, 1));
  promise.resolve(2);
  promise.reject(error("no"));
  EXPECT_EQ(outcome(promise), "1");
}

TEST_F(Promises, FinallyRunsEitherWayAndPassesTheOutcomeOn) {
  const auto note = [&] { log += "finally "; };
  EXPECT_EQ(outcome(resolved(1).finally(note)), "finally 1");
  EXPECT_EQ(outcome(rejected("no").finally(note)), "finally no");
  EXPECT_EQ(outcome(resolved(1).finally([] { throw std::logic_error{"mine"}; })), "mine");
}

TEST_F(Promises, ARejectionThatNobodyHandlesIsReportedOnce) {
  rejected("no").then([](int) {}).then([](Nothing) {});
  after(1h, 1).cancel();
  reactor.run();
  EXPECT_EQ(log, "unhandled ");
}

// Where an hour's timer takes part, run() returns only if it has been cancelled.
TEST_F(Promises, AllKeepsTheOrderAndFailsAtOnce) {
  EXPECT_EQ(outcome(all<int>(reactor, {after(2ms, 1), resolved(2)})), "{ 1, 2 }");
  EXPECT_EQ(outcome(all<int>(reactor, {after(1h, 1), rejected("no")})), "no");
  EXPECT_EQ(outcome(all<int>(reactor, {resolved(1), rejected("no")})), "no");
  EXPECT_EQ(outcome(all<int>(reactor, {})), "{}");
}

TEST_F(Promises, AllSettledWaitsForEveryOutcome) {
  const auto count = [](const auto& done) { return done[0].error() ? done[1].value() : -1; };
  EXPECT_EQ(outcome(all_settled<int>(reactor, {rejected("no"), after(2ms, 5)}).then(count)), "5");
}

TEST_F(Promises, RaceTakesTheFirstOutcomeAndCancelsTheLosers) {
  EXPECT_EQ(outcome(race<int>(reactor, {after(1h, 1), after(1ms, 2)})), "2");
  EXPECT_EQ(outcome(race<int>(reactor, {after(1h, 1), rejected("no")})), "no");
}

TEST_F(Promises, ATimeoutReachesWorkThatAHandlerStartedAndClosesItsSocket) {
  const rig::Server silent{rig::stay_silent};
  const auto work = resolved(1).then([&](int) { return fetch(reactor, silent.request()); });
  EXPECT_EQ(outcome(with_timeout(reactor, 100ms, work)), "no whole answer within 0.1 s");
  EXPECT_TRUE(rig::eventually([&] { return silent.ended() == 1; }));
}

}  // namespace
