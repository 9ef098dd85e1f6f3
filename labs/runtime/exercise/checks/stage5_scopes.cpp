// Stage 5, parts two and three: what stop requests do to a scope, and then deadlines.
#include "children.hpp"

namespace unblock_checks {
namespace {

constexpr const char* patience_advice =
    "To cancel is to ask, and then to wait. Ann is still tidying up.";

Job<Item> gives_after(const Context* own, Clock::duration delay) {
  return [=](Context context) -> Task<Item> {
    co_await sleep_for(own != nullptr ? *own : context, delay);
    note("  the work gives \"news\"");
    co_return Item{"news"};
  };
}

// Tries for 20 ms at a time, for as long as the tries time out.
Task<> keeps_trying(Context context) {
  const Job<> attempt = sleeper("a try", 1h);
  for (int i = 0; i < 6; ++i) {
    try {
      co_await with_deadline(context, 20ms, attempt);
    } catch (const std::runtime_error&) {
      note("  that try has timed out");
    }
  }
}

}  // namespace

STAGE_CHECK(5, StopsTheOtherChildrenWhenOneFails) {
  Scene scene;
  StopSwitch outer{scene.context()};
  const Run a{
      "A", "with_scope()",
      scope_of(outer.context(), {slow_to_stop(scene, "Ann"), sleeper("Bob", 5ms, "trouble")})};
  scene.pass(20ms);
  expect(times_noted("  Ann is stopped, and takes 30 ms to tidy up") == 1,
         "Ann sleeps on. Give the children the context of a switch, and use it on an error.");
  a.expect(still_waits, patience_advice);
  scene.pass(35ms);
  a.expect("throws \"trouble\"");
  expect(!outer.context().stop_requested(), "The scope has stopped its caller's context too.");
}

STAGE_CHECK(5, StopsTheChildrenAfterAnErrorOfAnyKind) {
  Scene scene;
  const Job<> fails = sleeper("Bob", 5ms, odd_trouble);
  const Run a{"A", "with_scope(a child that fails)",
              scope_of(scene.context(), {sleeper("Ann", 1h), fails})};
  const Run b{"B", "with_scope(a body that fails)", with_scope(scene.context(), [&](Scope scope) {
                scope.start(sleeper("Cat", 1h));
                return fails(scope.context());
              })};
  scene.pass(20ms);
  for (const Run* each : {&a, &b}) each->expect(throws_odd_trouble, "Any error stops the scope.");
}

STAGE_CHECK(5, ReturnsFromAScopeThatStoppedItself) {
  Scene scene;
  const Run a{"A", "with_scope()", with_scope(scene.context(), [&](Scope scope) -> Task<> {
                scope.start(sleeper("Ann", 1h));
                note("  the body: scope.request_stop(), and then it starts Bob");
                scope.request_stop();
                scope.start(sleeper("Bob", 1h));
                co_await sleep_for(scope.context(), 1h);
              })};
  scene.settle();
  a.expect(returns, "Stopped is no error. The scope asked for it, so it ends there.");
  expect(is_destroyed("  Bob's local"), "Bob never ran. He should, as far as his first wait.");
}

STAGE_CHECK(5, WaitsForItsChildrenWhenStoppedFromAbove) {
  for (const char* trouble : {static_cast<const char*>(nullptr), "trouble"}) {
    Scene scene;
    StopSwitch stop{scene.context()};
    const Run a{
        "A", "with_scope(stop.context())",
        scope_of(stop.context(), {sleeper("Bob", 1h), slow_to_stop(scene, "Ann", trouble)})};
    scene.settle();
    note("stop.request_stop()");
    stop.request_stop();
    scene.pass(20ms);
    a.expect(still_waits, std::string{patience_advice} + " Shield the scope's own wait.");
    const int callbacks = scene.spy.callbacks();
    scene.pass(5ms);
    expect(scene.spy.callbacks() == callbacks,
           "The scope's own wait keeps being woken. Shield it.");
    scene.pass(25ms);
    if (trouble == nullptr) {
      a.expect(throws_stopped, "Its work was cut short from above, so its caller must not go on.");
    } else {
      a.expect("throws \"trouble\"",
               "Stopped must not hide a real error, even one that comes later.");
    }
  }
}

STAGE_CHECK(5, PassesOnARequestFromAboveThoughItStoppedItself) {
  for (const auto delay : {5ms, 15ms}) {
    Scene scene;
    StopSwitch stop{scene.context()};
    const Run a{"A", "with_scope(stop.context())",
                with_scope(stop.context(), [&](Scope scope) -> Task<> {
                  scope.start(slow_to_stop(scene, "Ann"));
                  co_await sleep_for(scene.context(), 10ms);
                  note("  the body: scope.request_stop()");
                  scope.request_stop();
                })};
    scene.pass(delay);
    note("stop.request_stop()");
    stop.request_stop();
    scene.pass(50ms);
    a.expect(throws_stopped, "Whoever asked first, its caller is stopped, and Ann was cut short.");
  }
}

STAGE_CHECK(5, DoesNotTakeTheStopOfOneChildForAnError) {
  Scene scene;
  const Job<> gives_up = [](Context) -> Task<> {
    note("  Bob throws Stopped, from a switch of his own");
    std::rethrow_exception(stopped());
    co_return;
  };
  const Run a{"A", "with_scope()", scope_of(scene.context(), {sleeper("Ann", 10ms), gives_up})};
  scene.pass(25ms);
  a.expect(returns, "Nobody has stopped A's context.");
  expect(times_noted("  Ann ends") == 1, "Ann was stopped, but Bob's Stopped is no error.");
}

STAGE_CHECK(5, PassesOnWhatEndsBeforeItsDeadline) {
  Scene scene;
  const Run a{"A", "with_deadline(1 hour)",
              with_deadline<Item>(scene.context(), 1h, gives_after(nullptr, 5ms))};
  const Run b{"B", "with_deadline(1 hour)",
              with_deadline(scene.context(), 1h, sleeper("the other work", 5ms, odd_trouble))};
  scene.pass(20ms);
  a.expect("gives \"news\"");
  b.expect(throws_odd_trouble);
  scene.expect_no_timer("Cancel the deadline's timer, however the work ends.");
}

STAGE_CHECK(5, AsksLateWorkToStopAndWaitsForIt) {
  Scene scene;
  const StopSwitch outer{scene.context()};
  const Run a{"A", "with_deadline(20 ms)",
              with_deadline(outer.context(), 20ms, slow_to_stop(scene, "Ann"))};
  scene.pass(18ms);
  expect(times_noted("  Ann is stopped, and takes 30 ms to tidy up") == 0, "That is too soon.");
  scene.pass(20ms);
  a.expect(still_waits, patience_advice);
  scene.pass(30ms);
  a.expect(throws_timeout,
           "Stop the work's context, and turn its Stopped into net::timeout_error.");
  expect(!outer.context().stop_requested(), "The deadline has stopped its caller's context too.");
}

STAGE_CHECK(5, KeepsAResultThatComesAfterTheDeadline) {
  Scene scene;
  const Context shield = scene.context();
  const std::string advice = "The work was done, late or not. Only its Stopped becomes a timeout.";
  const Run a{"A", "with_deadline(5 ms)",
              with_deadline<Item>(scene.context(), 5ms, gives_after(&shield, 20ms))};
  const Run b{"B", "with_deadline(5 ms)",
              with_deadline(scene.context(), 5ms, slow_to_stop(scene, "Ann", "trouble"))};
  scene.pass(55ms);
  a.expect("gives \"news\"", advice);
  b.expect("throws \"trouble\"", advice);
}

STAGE_CHECK(5, NestsDeadlines) {
  for (const auto whole : {32ms, 20ms}) {
    Scene scene;
    const Run a{"A", "with_deadline(" + std::to_string(whole.count()) + " ms, tries of 20 ms)",
                with_deadline(scene.context(), whole, keeps_trying)};
    scene.pass(55ms);
    expect(
        times_noted("  that try has timed out") == (whole > 20ms ? 1 : 0),
        "The outer deadline has passed, but an inner one called that its own timeout, and so the\n"
        "work tried again. If the caller's context is stopped, let Stopped go on up.");
    a.expect(throws_timeout);
  }
}

STAGE_CHECK(5, PassesOnARequestThatComesAfterTheDeadline) {
  Scene scene;
  StopSwitch stop{scene.context()};
  const Run a{"A", "with_deadline(5 ms)",
              with_deadline(stop.context(), 5ms, slow_to_stop(scene, "Ann"))};
  scene.pass(20ms);
  note("stop.request_stop()");
  stop.request_stop();
  scene.pass(30ms);
  a.expect(throws_stopped, "Look at the caller's context when the work has ended, and not before.");
}

STAGE_CHECK(5, LeavesNoDeadlineWhenDestroyedAtEveryPoint) {
  at_every_point([](Scene& scene) {
    StopSwitch stop{scene.context()};
    Run a{"A", "with_deadline(5 ms)", with_deadline(stop.context(), 5ms, sleeper("Ann", 1h))};
    scene.interrupt("A is to be destroyed, and then its context stopped", [&] {
      a.destroy();
      scene.expect_no_timer("Cancel the deadline's timer in a destructor.");
      stop.request_stop();
    });
    scene.pass(20ms);
  });
}

STAGE_CHECK(5, StopsATreeOfTasksAtEveryPoint) {
  at_every_point([](Scene& scene) {
    StopSwitch stop{scene.context()};
    const Job<> family = [](const Context& context) {
      return scope_of(context, {sleeper("Bob", 3ms), sleeper("Cat", 9ms)});
    };
    const Job<> in_time = [&](const Context& context) {
      return with_deadline(context, 1h, family);
    };
    const Job<> all = [&](Context context) -> Task<> {
      const std::vector<Job<>> children{sleeper("Ann", 6ms), in_time};
      co_await scope_of(context, children);
      co_await sleep_for(context, 1h);
    };
    const Run a{"A", "a scope, and then a long sleep,", all(stop.context())};
    scene.interrupt("stop.request_stop()", [&] { stop.request_stop(); });
    scene.pass(50ms);
    a.expect(stop.context().stop_requested() ? throws_stopped : still_waits,
             "A request must never be lost, whatever else ends in the same turn.");
  });
}

}  // namespace unblock_checks
