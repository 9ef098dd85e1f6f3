// Stage 2: Condition, sleep_for and run_task.
#include "scene.hpp"

namespace unblock_checks {
namespace {

Task<> waits_twice(Context context, Condition& condition) {
  co_await condition.wait(context);
  note("  it is woken, and waits again");
  co_await condition.wait(context);
}

// Each wake-up takes some time, as it would on a real clock.
Task<> keeps_waking(Scene& scene, Condition& own, Condition& other, int& wakes) {
  while (true) {
    Task<> wait = own.wait(scene.context());
    wait.start();  // Now, since a co_await may give way first, and the answer would come too soon.
    other.notify_one();
    co_await wait;
    scene.kernel.spend(1us);
    if (++wakes < 50'000) continue;
    check::fail(
        "The two tasks have woken each other 50,000 times, and a timer has had no turn. Go back\n"
        "to the loop at least once in 10,000. A next tick does not: it goes before all else.");
  }
}

Task<> sleeps_in_full(Scene& scene, Clock::duration delay) {
  const Clock::duration start = scene.kernel.age();
  co_await sleep_for(scene.context(), delay);
  const Clock::duration slept = scene.kernel.age() - start;
  expect(slept >= delay, "sleep_for ended after " + std::to_string(slept / 1us) +
                             " microseconds, and was asked for " + std::to_string(delay / 1us) +
                             '.');
}

Task<Item> gives_later(Context context) {
  co_await sleep_for(context, 20ms);
  note("  the task gives \"news\"");
  co_return Item{"news"};
}

Task<> throws_later(Context context, const char* trouble = "trouble") {
  co_await sleep_for(context, 20ms);
  raise("  the task", trouble);
}

Task<> ends_at_once() {
  co_return;
}

Task<> never_ends(Context context) {
  const Belonging local{"the task's local"};
  Condition never;
  co_await never.wait(context);
}

Task<> awaits_many() {
  for (int i = 0; i < 5000; ++i) {
    co_await ends_at_once();
    expect_a_shallow_stack(
        "Each task resumes its waiter from inside itself, and none of those calls returns.\n"
        "Start the task first, and do not suspend the waiter if it has already ended.");
  }
}

Task<> sleeps_and_wakes(Scene& scene, Condition& condition) {
  for (int i = 0; i < 2; ++i) {
    co_await sleeps_in_full(scene, 5ms);
    note("  B: notify_one()");
    condition.notify_one();
  }
}

void expect_run_task(Scene& scene, Task<> task, const std::string& wanted,
                     const std::string& advice) {
  note("run_task(reactor, task)");
  expect_outcome("run_task", outcome_of([&] {
                   run_task(scene.reactor, std::move(task));
                   return std::nullopt;
                 }),
                 wanted, advice);
}

}  // namespace

STAGE_CHECK(2, WakesTheLongestWaiter) {
  Scene scene;
  Condition condition;
  const Run a{"A", "condition.wait()", condition.wait(scene.context())};
  const Run b{"B", "condition.wait()", condition.wait(scene.context())};
  scene.settle();
  a.expect(still_waits, "Nobody has notified it.");
  note("notify_one()");
  condition.notify_one();
  a.expect(still_waits,
           "It ran inside notify_one(), whose caller may be half way through a change.\n"
           "Have the loop resume it.");
  scene.settle();
  a.expect(returns, "notify_one() wakes the task that has waited longest.");
  b.expect(still_waits, "notify_one() wakes only one.");
}

STAGE_CHECK(2, WakesAnotherWithEachNotification) {
  Scene scene;
  Condition condition;
  const Run a{"A", "condition.wait()", condition.wait(scene.context())};
  const Run b{"B", "condition.wait()", condition.wait(scene.context())};
  note("notify_one(), twice");
  condition.notify_one();
  condition.notify_one();
  scene.settle();
  b.expect(returns, "A leaves the line as it is notified, and not only when it runs.");
}

STAGE_CHECK(2, WakesAllWhoAreWaiting) {
  Scene scene;
  Condition condition;
  const Run a{"A", "condition.wait(), twice,", waits_twice(scene.context(), condition)};
  const Run b{"B", "condition.wait()", condition.wait(scene.context())};
  const Run c{"C", "condition.wait()", condition.wait(scene.context())};
  note("notify_all()");
  condition.notify_all();
  b.expect(still_waits, "It ran inside notify_all(). Have the loop resume it.");
  scene.settle();
  b.expect(returns);
  c.expect(returns);
  a.expect(still_waits, "Its second wait began after notify_all().");
}

STAGE_CHECK(2, ForgetsANotificationThatNobodyHears) {
  Scene scene;
  Condition condition;
  note("notify_one() and notify_all(), with nobody waiting");
  condition.notify_one();
  condition.notify_all();
  const Run a{"A", "condition.wait()", condition.wait(scene.context())};
  scene.settle();
  a.expect(still_waits, "A notification is only for those who are waiting already.");
}

STAGE_CHECK(2, ForgetsAWaiterThatIsDestroyed) {
  Scene scene;
  Condition condition;
  Run a{"A", "condition.wait()", condition.wait(scene.context())};
  const Run b{"B", "condition.wait()", condition.wait(scene.context())};
  a.destroy();
  note("notify_one(). A's awaiter should have left the line, in its destructor");
  condition.notify_one();
  scene.settle();
  b.expect(returns, "A has gone, so B is first in line.");
}

STAGE_CHECK(2, ForgetsAWokenTaskThatIsDestroyed) {
  Scene scene;
  Condition condition;
  Run a{"A", "condition.wait()", condition.wait(scene.context())};
  note("notify_one()");
  condition.notify_one();
  a.destroy();
  scene.expect_no_timer(
      "It would resume a frame that has gone. Cancel it in the awaiter's destructor.");
  note("the loop runs, and must not resume A, whose frame has gone");
  scene.settle();
}

STAGE_CHECK(2, LetsTimersRunWhileTasksWakeEachOther) {
  Scene scene;
  Condition ping;
  Condition pong;
  int wakes = 0;
  const Run a{"A", "waking B, for ever", keeps_waking(scene, ping, pong, wakes)};
  const Run b{"B", "waking A, for ever", keeps_waking(scene, pong, ping, wakes)};
  scene.pass(3ms);
}

STAGE_CHECK(2, SleepsWhileOthersRun) {
  Scene scene;
  const Run a{"A", "sleep_for(60 ms)", sleeps_in_full(scene, 60ms)};
  const Run b{"B", "sleep_for(20 ms)", sleeps_in_full(scene, 20ms)};
  scene.pass(30ms);
  b.expect(returns, "Its time is up.");
  scene.pass(40ms);
  a.expect(returns, "Its time is up.");
  const Run c{"C", "sleep_for(100 ms)", sleeps_in_full(scene, 100ms)};
  scene.expect_rest("One timer is enough for a sleep.");
  scene.pass(50ms);
}

STAGE_CHECK(2, IsNeverEarlyOnABusyLoop) {
  Scene scene;
  note("the loop is kept busy, so it does not round any wait up");
  const Run a{"A", "sleep_for(0.4 ms)", sleeps_in_full(scene, 400us)};
  Callback keep_busy = [&] {
    if (!a.has_ended() && scene.kernel.age() < 1ms) scene.reactor.future_tick(keep_busy);
  };
  keep_busy();
  scene.settle();
}

STAGE_CHECK(2, SleepsEvenForNoTime) {
  Scene scene;
  const Run a{"A", "sleep_for(0 ms)", sleep_for(scene.context(), 0ms)};
  a.expect(still_waits, "A sleep of no time is how a busy task gives the others a turn.");
  scene.settle();
  a.expect(returns);
}

STAGE_CHECK(2, CancelsTheTimerOfADestroyedSleeper) {
  Scene scene;
  Run a{"A", "sleep_for(50 ms)", sleep_for(scene.context(), 50ms)};
  scene.settle();
  a.destroy();
  scene.expect_no_timer(
      "The lines after a co_await never run in a task that is destroyed there. Destructors do.");
}

STAGE_CHECK(2, RunsATaskForItsResult) {
  Scene scene;
  note("run_task(reactor, task)");
  expect_outcome("run_task",
                 outcome_of([&] { return run_task(scene.reactor, gives_later(scene.context())); }),
                 "gives \"news\"", "Start the task, run the loop, and take the result.");
  expect_run_task(scene, throws_later(scene.context()), "throws \"trouble\"", "");
  expect_run_task(scene, ends_at_once(), returns, "");
}

STAGE_CHECK(2, ReturnsThoughTheLoopHasOtherWork) {
  Scene scene;
  note("someone else sets a timer for an hour");
  const TimerId other = scene.reactor.after(1h, [] {
    check::fail(
        "An hour has passed, and run_task is still running the loop. Have the task's end stop()\n"
        "the loop, even if it throws. If it has ended already, do not run the loop at all.");
  });
  expect_run_task(scene, sleeps_in_full(scene, 20ms), returns, "");
  expect_run_task(scene, throws_later(scene.context(), odd_trouble), throws_odd_trouble, "");
  note("the next task ends at once");
  expect_run_task(scene, ends_at_once(), returns, "");
  expect_run_task(scene, sleeps_in_full(scene, 20ms), returns,
                  "Has a stop() that was meant for an earlier task cut this one short?");
  scene.reactor.cancel(other);
}

STAGE_CHECK(2, ThrowsIfTheLoopEndsFirst) {
  Scene scene;
  const std::string advice = "When run() returns, ask whether the task is done.";
  note("the task will wait for ever, and the loop has nothing else to do");
  expect_run_task(scene, never_ends(scene.context()), "throws a std::runtime_error", advice);
  note("the next will sleep for an hour, and someone else will stop the loop");
  scene.reactor.after(5ms, [&] { scene.reactor.stop(); });
  expect_run_task(scene, sleeps_in_full(scene, 1h), "throws a std::runtime_error", advice);
}

STAGE_CHECK(2, UsesNoStackForAwaitsThatEndAtOnce) {
  Scene scene;
  const Run a{"A", "task after task that ends at once", awaits_many()};
  scene.pass(10s);
  a.expect(returns);
}

STAGE_CHECK(2, SurvivesBeingDestroyedAtEveryPoint) {
  at_every_point([](Scene& scene) {
    Condition condition;
    Run a{"A", "condition.wait(), twice,", waits_twice(scene.context(), condition)};
    Run b{"B", "two sleeps", sleeps_and_wakes(scene, condition)};
    scene.interrupt("both are to be destroyed", [&] {
      a.destroy();
      b.destroy();
    });
    scene.pass(30ms);
  });
}

STAGE_CHALLENGE(2, WakesManyTasksInOneTurn) {
  Scene scene;
  Condition ping;
  Condition pong;
  int wakes = 0;
  scene.kernel.add_scripted(9);
  scene.reactor.watch(9, Interest::read, [] {});  // So that every turn shows itself by a poll.
  const Run a{"A", "waking B, for ever", keeps_waking(scene, ping, pong, wakes)};
  const Run b{"B", "waking A, for ever", keeps_waking(scene, pong, ping, wakes)};
  while (wakes < 1000 && scene.kernel.polls() <= 100) scene.pass(50us);
  expect(wakes >= 1000, "In 100 turns of the loop, they have woken each other only " +
                            std::to_string(wakes) +
                            " times, and not 1,000.\nKeep woken tasks in a queue, and run many of "
                            "them from one callback.");
  scene.reactor.unwatch(9);
}

}  // namespace unblock_checks
