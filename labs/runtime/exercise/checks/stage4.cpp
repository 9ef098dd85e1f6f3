// Stage 4: Scope. After stage 5 an error stops the other children, so here they are deaf to that.
#include "children.hpp"

namespace unblock_checks {
namespace {

constexpr const char* waiting_advice = "A scope ends only when its body and every child have.";

// A scope that stays open until its gate is, so that the check itself can start children.
struct OpenScope {
  explicit OpenScope(Scene& scene)
      : run{"A", "with_scope()", with_scope(scene.context(), [this](Scope given) -> Task<> {
              scope = given;
              co_await gate;
            })} {
    scene.settle();
    expect(scope.has_value(), "with_scope has not run its body.");
  }

  Gate gate;
  std::optional<Scope> scope;
  Run run;
};

Job<> with_capture(const std::string& name, const Job<>& job) {
  return [capture = std::make_shared<Belonging>(name), job](const Context& context) {
    return job(context);
  };
}

Job<> ends_straight_away() {
  return [](Context) -> Task<> { co_return; };
}

}  // namespace

STAGE_CHECK(4, RunsItsBody) {
  Scene scene;
  OpenScope open{scene};
  open.run.expect(still_waits, waiting_advice);
  note("the body ends");
  open.gate.open();
  scene.settle();
  open.run.expect(returns, "It has no children to wait for.");
  const Run b{"B", "with_scope(a body that ends at once)", scope_of(scene.context(), {})};
  scene.settle();
  b.expect(returns, "A notification that came before the wait is forgotten. Look before you wait.");
}

STAGE_CHECK(4, WaitsForChildrenThatRunSideBySide) {
  Scene scene;
  const Run a{"A", "with_scope()",
              scope_of(scene.context(),
                       {sleeper("Ann", 40ms), sleeper("Bob", 60ms), sleeper("Cat", 20ms)})};
  scene.pass(50ms);
  a.expect(still_waits, waiting_advice);
  expect(times_noted("  Ann ends") + times_noted("  Cat ends") == 2,
         "Ann and Cat should have ended by now. A child runs as soon as it is started, beside the\n"
         "others, and not when they have ended.");
  scene.pass(25ms);
  a.expect(returns, "All its children have ended. The last of them should wake it.");
}

STAGE_CHECK(4, LetsAChildStartAnother) {
  Scene scene;
  OpenScope open{scene};
  const Scope scope = *open.scope;
  scope.start([&](Context) -> Task<> {
    co_await sleep_for(scope.context(), 10ms);
    note("  a child starts Bob, and 20 more that end at once. Then it ends");
    scope.start(sleeper("Bob", 40ms));
    for (int i = 0; i < 20; ++i) scope.start(ends_straight_away());
  });
  scope.start([&](Context) -> Task<> {
    note("  a child starts Cat, with no wait first, and ends");
    scope.start(sleeper("Cat", 5ms));
    co_return;
  });
  open.gate.open();
  scene.pass(40ms);
  open.run.expect(still_waits, waiting_advice);
  scene.pass(30ms);
  open.run.expect(returns);
}

STAGE_CHECK(4, KeepsAFunctionUntilItsTaskEnds) {
  Scene scene;
  const std::string advice =
      " has been destroyed too soon. A lambda's captures are in the lambda, and\n"
      "not in its frame, so the scope must keep the function.";
  std::function<Task<>(Scope)> body =
      [capture = std::make_shared<Belonging>("the body's capture")](Scope scope) -> Task<> {
    scope.start(with_capture("Ann's capture", sleeper("Ann", 30ms)));
    co_return;
  };
  const Run a{"A", "with_scope()", with_scope(scene.context(), std::exchange(body, nullptr))};
  scene.settle();
  expect(!is_destroyed("Ann's capture"), "Ann's capture" + advice);
  expect(!is_destroyed("the body's capture"),
         "The body's function has been destroyed, but children may be using its captures.");
  scene.pass(40ms);
  a.expect(returns);
}

STAGE_CHECK(4, LetsGoOfAChildThatHasEnded) {
  for (const char* trouble : {static_cast<const char*>(nullptr), "trouble"}) {
    Scene scene;
    const OpenScope open{scene};
    open.scope->start(with_capture("Ann's capture", sleeper("Ann", 5ms, trouble)));
    scene.pass(20ms);
    expect(is_destroyed("Ann's capture") && Script::alive() <= 2,
           "Ann has ended, but the scope still has her function or her Task. They might hold a\n"
           "client's socket open. Destroy them when she ends, and not when the scope does.");
  }
}

STAGE_CHECK(4, DoesNotGrowWithTheChildrenThatItHasHad) {
  Scene scene;
  const OpenScope open{scene};
  note("children come and go, one at a time, as a server's do");
  Gate gate;
  expect_no_growth(
      [&] {
        open.scope->start([&](Context) -> Task<> { co_await gate; });
        open.scope->start(ends_straight_away());
        if (!gate.has_waiter()) scene.settle();
        gate.open();
        scene.pass(3ms);
      },
      "pairs of children", "Take a child that has ended out of the scope's container.");
}

STAGE_CHECK(4, ThrowsTheFirstErrorWhenAllHaveEnded) {
  Scene scene;
  const Run a{"A", "with_scope()",
              scope_of(scene.context(), {deaf_sleeper(scene, "Ann", 20ms, "second"),
                                         deaf_sleeper(scene, "Bob", 5ms, "first"),
                                         deaf_sleeper(scene, "Cat", 50ms)})};
  scene.pass(40ms);
  a.expect(still_waits,
           "Cat is still running, and may be using the caller's locals. Wait for her.");
  scene.pass(25ms);
  expect(times_noted("  Cat ends") == 1, "Cat should have been left to reach her end.");
  a.expect("throws \"first\"", "Keep the error that came first in time, and drop the later ones.");
}

STAGE_CHECK(4, TreatsAnErrorOfTheBodyLikeOneOfAChild) {
  Scene scene;
  const Run a{"A", "with_scope()", with_scope(scene.context(), [&](Scope scope) -> Task<> {
                scope.start(deaf_sleeper(scene, "Ann", 30ms, "second"));
                co_await sleep_for(scene.context(), 5ms);
                raise("  the body", "first");
              })};
  scene.pass(20ms);
  a.expect(still_waits, "Ann is still running. Catch the body's error, and wait for her.");
  scene.pass(25ms);
  a.expect("throws \"first\"");
}

STAGE_CHECK(4, KeepsAnErrorThatComesBeforeAnyWait) {
  const std::vector<Job<>> children{
      [](Context) -> Task<> {
        raise("  Ann, in her first line,", "trouble");
        co_return;
      },
      [](const Context&) -> Task<> { raise("  a function that is no coroutine", "trouble"); }};
  for (const Job<>& child : children) {
    Scene scene;
    OpenScope open{scene};
    expect_outcome("scope.start()", outcome_of([&] {
                     open.scope->start(child);
                     return std::nullopt;
                   }),
                   returns, "A child's error is for with_scope. Call the function inside the try.");
    open.gate.open();
    scene.settle();
    open.run.expect("throws \"trouble\"");
  }
}

STAGE_CHECK(4, KeepsAnErrorOfAnyType) {
  Scene scene;
  const Job<> fails = sleeper("Ann", 5ms, odd_trouble);
  const Run a{"A", "with_scope(a child that fails)", scope_of(scene.context(), {fails})};
  const Run b{"B", "with_scope(a body that fails)",
              with_scope(scene.context(), [&](Scope scope) { return fails(scope.context()); })};
  scene.pass(20ms);
  for (const Run* each : {&a, &b}) {
    each->expect(throws_odd_trouble, "Not every exception is a std::exception. Use catch (...).");
  }
}

STAGE_CHECK(4, TakesItsChildrenWithItAtEveryPoint) {
  at_every_point([](Scene& scene) {
    const Job<> family = [](const Context& context) {
      return scope_of(context, {sleeper("Bob", 3ms), sleeper("Cat", 12ms, "trouble")});
    };
    Run a{"A", "with_scope()", scope_of(scene.context(), {sleeper("Ann", 6ms), family})};
    scene.interrupt("the outer scope is to be destroyed", [&] { a.destroy(); });
    scene.pass(40ms);
  });
}

STAGE_CHALLENGE(4, UsesNoStackForAChainOfChildren) {
  Scene scene;
  OpenScope open{scene};
  note("each of 2,000 children starts the next, and ends");
  int left = 2000;
  const Job<> child = [&](Context) -> Task<> {
    expect_a_shallow_stack("Each child runs inside the start() of the last. Queue it instead.");
    if (--left > 0) open.scope->start(child);
    co_return;
  };
  open.scope->start(child);
  open.gate.open();
  scene.pass(10s);
  open.run.expect(returns);
  expect(left == 0, "The scope has ended, and some of the children have never run.");
}

}  // namespace unblock_checks
