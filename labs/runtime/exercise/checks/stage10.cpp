// Stage 10, a challenge: first_of.
#include "children.hpp"

namespace unblock_checks {
namespace {

// When the job has ended, it gives that value.
Job<Item> giving(const std::string& value, const Job<>& job) {
  return [=](Context context) -> Task<Item> {
    co_await job(context);
    co_return Item{value};
  };
}

Job<Item> answers(const std::string& name, Clock::duration delay, const char* trouble = nullptr) {
  return giving(name, sleeper(name, delay, trouble));
}

void expect_race(Scene& scene, const Job<Item>& f, const Job<Item>& g, const std::string& wanted,
                 const std::string& advice) {
  const Run a{"A", "first_of(Ann, Bob)", first_of(scene.context(), f, g)};
  scene.pass(100ms);
  a.expect(wanted, advice);
}

}  // namespace

STAGE_CHALLENGE(10, GivesTheFirstValueAndStopsTheOtherWait) {
  Scene scene;
  const std::string advice = "Run them side by side. When one ends, stop the other's context.";
  expect_race(scene, answers("Ann", 5ms), answers("Bob", 1h), "gives \"Ann and nothing\"", advice);
  expect_race(scene, answers("Ann", 1h), answers("Bob", 5ms), "gives \"nothing and Bob\"", advice);
}

STAGE_CHALLENGE(10, WaitsForTheLoser) {
  Scene scene;
  const StopSwitch outer{scene.context()};
  const Run a{
      "A", "first_of(Ann, Bob)",
      first_of(outer.context(), answers("Ann", 5ms), giving("Bob", slow_to_stop(scene, "Bob")))};
  scene.pass(25ms);
  a.expect(still_waits, "To cancel is to ask, and then to wait. Bob is still tidying up.");
  scene.pass(30ms);
  a.expect("gives \"Ann and nothing\"");
  expect(!outer.context().stop_requested(), "It has stopped its caller's context too.");
}

STAGE_CHALLENGE(10, KeepsBothValuesIfBothEnd) {
  Scene scene;
  expect_race(scene, answers("Ann", 5ms), giving("Bob", deaf_sleeper(scene, "Bob", 20ms)),
              "gives \"Ann and Bob\"", "Bob lost, but he may have taken an item. Hand it on.");
}

STAGE_CHALLENGE(10, ThrowsOnlyIfNeitherGaveAValue) {
  Scene scene;
  const std::string advice = "An error must not take a value with it.";
  expect_race(scene, answers("Ann", 5ms, "first"), answers("Bob", 1h), "throws \"first\"",
              "An error ends the race too.");
  expect_race(scene, giving("Ann", slow_to_stop(scene, "Ann", "second")),
              answers("Bob", 5ms, "first"), "throws \"first\"", "Keep the first error in time.");
  expect_race(scene, answers("Ann", 5ms), giving("Bob", slow_to_stop(scene, "Bob", "trouble")),
              "gives \"Ann and nothing\"", advice);
  expect_race(scene, answers("Ann", 5ms, "trouble"),
              giving("Bob", deaf_sleeper(scene, "Bob", 20ms)), "gives \"nothing and Bob\"", advice);
}

STAGE_CHALLENGE(10, KeepsAValueThoughItsCallerIsStopped) {
  Scene scene;
  StopSwitch stop{scene.context()};
  const Run a{
      "A", "first_of(Ann, Bob)",
      first_of(stop.context(), answers("Ann", 5ms), giving("Bob", slow_to_stop(scene, "Bob")))};
  scene.pass(20ms);
  note("stop.request_stop()");
  stop.request_stop();
  scene.pass(30ms);
  a.expect("gives \"Ann and nothing\"", "Give the value. The caller's next wait will throw.");
}

STAGE_CHALLENGE(10, LosesNoItemWhenStoppedAtEveryPoint) {
  at_every_point([](Scene& scene) {
    Queue left{1};
    Queue right{1};
    StopSwitch stop{scene.context()};
    const Run a{"A", "first_of(left.pop(), right.pop())",
                first_of(
                    stop.context(), [&](const Context& own) { return left.pop(own); },
                    [&](const Context& own) { return right.pop(own); })};
    scene.reactor.after(10ms, [&] {
      note("x is pushed to left, and y to right");
      left.try_push("x");
      right.try_push("y");
    });
    scene.interrupt("stop.request_stop()", [&] { stop.request_stop(); });
    scene.pass(30ms);
    const std::string x = left.try_pop() ? "nothing" : "x";
    const std::string y = right.try_pop() ? "nothing" : "y";
    a.expect(x == y ? throws_stopped : "gives \"" + x + " and " + y + '"',
             "Each item that has left its queue must reach the caller, even one that is stopped.");
  });
}

STAGE_CHALLENGE(10, TakesBothWaitsWithItAtEveryPoint) {
  at_every_point([](Scene& scene) {
    Run a{"A", "first_of(Ann, Bob)",
          first_of(scene.context(), answers("Ann", 5ms), answers("Bob", 1h))};
    scene.interrupt("A is to be destroyed", [&] { a.destroy(); });
    scene.pass(30ms);
  });
}

}  // namespace unblock_checks
