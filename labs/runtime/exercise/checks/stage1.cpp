// Stage 1: Task, one hook at a time. There is no loop yet, so its tasks wait at gates. A check
// that comes before the destructor's ends with check::pass(), which overlooks leaks.
#include "scene.hpp"

namespace unblock_checks {
namespace {

Task<> waits_at(Gate& gate) {
  const Belonging local{"its local"};
  note("  the body begins, and waits");
  co_await gate;
  note("  the body ends");
}

Task<Item> gives_news(Gate* gate) {
  if (gate != nullptr) {
    note("  inner waits");
    co_await *gate;
  }
  note("  co_return \"news\"");
  co_return Item{"news"};
}

template <class T>
Task<T> goes_wrong(Gate* gate, const char* trouble) {
  if (gate != nullptr) co_await *gate;
  raise("  the body", trouble);
}

Task<Item> awaits_temporary(Task<Item> inner) {
  note("  outer: co_await inner()");
  Item item = co_await std::move(inner);
  note("  outer goes on");
  co_return item;
}

Task<Item> awaits_named(Task<Item>& inner) {
  note("  outer: co_await inner");
  Item item = co_await inner;
  note("  outer goes on");
  co_return item;
}

Task<> awaits_plain(Task<> inner) {
  co_await std::move(inner);
}

template <class T>
void start(Task<T>& task, const std::string& name = "task") {
  note(name + ".start()");
  expect_outcome("start()", outcome_of([&] {
                   task.start();
                   return std::nullopt;
                 }),
                 returns,
                 "unhandled_exception() should keep the exception, for result() to throw.");
}

void end_wait(Gate& gate) {
  expect(gate.has_waiter(), "The body should have run as far as its first co_await, and has not.");
  note("the wait is over: its handle is resumed");
  gate.open();
}

void expect_result(Task<Item>& task, const std::string& wanted, const std::string& advice) {
  expect(task.is_done(), "The task should have ended, but is_done() is false.\n" + advice);
  expect_outcome("result()", outcome_of([&] { return task.result(); }), wanted, advice);
}

}  // namespace

STAGE_CHECK(1, RunsNothingWhenCalled) {
  Gate gate;
  note("Task<> task = coroutine()");
  [[maybe_unused]] const Task<> task = waits_at(gate);
  check::pass();
}

STAGE_CHECK(1, StartsAndSaysWhenItIsDone) {
  Gate gate;
  Task<> task = waits_at(gate);
  expect(!task.is_done(), "is_done() is true of a task that has not been started.");
  start(task);
  expect(!task.is_done(), "is_done() is true of a task that is only waiting.");
  end_wait(gate);
  expect(Script::alive() == 1,
         "The frame freed itself when the body ended, so the Task's handle now dangles.\n"
         "final_suspend() must suspend, and leave the frame for the Task to free.");
  expect(task.is_done(), "The body has ended, but is_done() is false.");
  check::pass();
}

STAGE_CHECK(1, StartsOnlyOnce) {
  Gate gate;
  Task<> task = waits_at(gate);
  start(task);
  start(task);
  expect(
      times_noted("  the body ends") == 0,
      "The second start() resumed the task, though its wait was not over. It should do nothing.");
  end_wait(gate);
  start(task);
  check::pass();
}

STAGE_CHECK(1, FreesItsFrame) {
  for (const int steps : {2, 1, 0}) {
    {
      Gate gate;
      note("Task<> task = coroutine()");
      Task<> task = waits_at(gate);
      if (steps > 0) start(task);
      if (steps > 1) end_wait(gate);
      note("the Task is destroyed");
    }
    expect(Script::alive() == 0,
           "The frame is still there, with its parameters. ~Task must destroy() it, whether the\n"
           "task has ended, is waiting, or was never started.");
  }
}

STAGE_CHECK(1, MovesAndDoesNotCopy) {
  expect(!can_task_be_copied(),
         "A Task can be copied, and then two would free one frame. Give it a move constructor,\n"
         "which takes the handle and leaves an empty one behind.");
  Gate gate;
  std::optional<Task<>> first = waits_at(gate);
  start(*first, "first");
  note("Task<> second = std::move(first)");
  Task<> second = first->moved();
  note("first is destroyed");
  first.reset();
  expect(Script::alive() == 1,
         "That freed the frame, which is now second's. A move must leave an empty handle behind.");
  start(second, "second");
  expect(!second.is_done(),
         "That resumed a task that had been started. The move forgot that it had.");
  end_wait(gate);
  expect(second.is_done(), "The body has ended, but second.is_done() is false.");
}

STAGE_CHECK(1, GivesItsValue) {
  Task<Item> task = gives_news(nullptr);
  start(task);
  expect_result(task, "gives \"news\"",
                "return_value() keeps the value, and result() moves it out.");
  Gate gate;
  Task<> plain = waits_at(gate);
  start(plain, "plain");
  end_wait(gate);
  plain.result();
}

STAGE_CHECK(1, ThrowsWhatItsBodyThrew) {
  const std::string advice =
      "Keep std::current_exception(), and have result() pass it to std::rethrow_exception.";
  Task<> plain = goes_wrong<void>(nullptr, "trouble");
  start(plain);
  expect(plain.is_done(), "The body has thrown, so it has ended, but is_done() is false.");
  expect_outcome("A Task<>'s result()", outcome_of([&] {
                   plain.result();
                   return std::nullopt;
                 }),
                 "throws \"trouble\"", advice);
  Task<Item> giving = goes_wrong<Item>(nullptr, odd_trouble);
  start(giving);
  expect_result(giving, throws_odd_trouble, advice);
}

STAGE_CHECK(1, AwaitsATaskThatEndsAtOnce) {
  Task<Item> outer = awaits_temporary(gives_news(nullptr));
  start(outer, "outer");
  expect(times_noted("  co_return \"news\"") == 1, "inner has not run. To await a task starts it.");
  expect_result(outer, "gives \"news\"",
                "When inner ends at once, outer must go on, with its value.");
}

STAGE_CHECK(1, AwaitsATaskThatWaits) {
  Gate gate;
  Task<Item> outer = awaits_temporary(awaits_temporary(gives_news(&gate)));
  start(outer, "outer");
  expect(!outer.is_done(), "outer has gone on, but inner has not ended.");
  end_wait(gate);
  expect_result(outer, "gives \"news\"",
                "Leave the waiter's handle in inner's promise, for final_suspend() to resume.");
}

STAGE_CHECK(1, AwaitsATaskThatWasStartedBefore) {
  for (const bool has_ended : {false, true}) {
    Gate gate;
    Task<Item> inner = gives_news(&gate);
    start(inner, "inner");
    if (has_ended) end_wait(gate);
    Task<Item> outer = awaits_named(inner);
    start(outer, "outer");
    if (!has_ended) {
      expect(!inner.is_done(), "The co_await resumed inner, though its wait was not over.");
      end_wait(gate);
    }
    expect_result(outer, "gives \"news\"", "If inner has ended already, outer goes straight on.");
  }
}

STAGE_CHECK(1, PassesAnExceptionToItsWaiter) {
  Gate gate;
  Task<Item> outer = awaits_temporary(goes_wrong<Item>(&gate, "trouble"));
  start(outer, "outer");
  end_wait(gate);
  expect_result(outer, "throws \"trouble\"", "await_resume() must throw as result() does.");
  const Run plain{"outer", "inner()", goes_wrong<void>(nullptr, odd_trouble)};
  plain.expect(throws_odd_trouble, "await_resume() must throw as result() does, even for void.");
}

STAGE_CHECK(1, DestroysTheTaskThatItAwaits) {
  Gate gate;
  {
    Task<> outer = awaits_plain(awaits_plain(waits_at(gate)));
    start(outer, "outer");
    note("outer's Task is destroyed");
  }
  expect(is_destroyed("its local") && Script::alive() == 0,
         "The task that outer was awaiting is still there. Its Task is a temporary in outer's\n"
         "frame, so it goes with that, unless the awaiter has taken its handle away.");
}

}  // namespace unblock_checks
