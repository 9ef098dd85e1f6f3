// A block of code that may start tasks, and does not end until they all have.
#pragma once

#include <functional>
#include <string_view>

#include "condition.hpp"

namespace unblock {

class Scope {
 public:
  Scope(const Scope&) = delete;

  // Puts `child` in the run queue. When its turn comes, it is called with the scope's context, and
  // the task that it gives is run. The function, with its captures, is kept until that task ends.
  template <class Child>
  void start(Child child, std::source_location line = std::source_location::current()) {
    TaskFrame& frame = look_after(std::move(child), line).detach();
    children_.push_back(frame.in_tree);
    ++child_count_;
    frame.wait_for_its_turn(context().reactor, line);
  }
  void request_stop() { switch_.request_stop(); }
  Context context() const { return switch_.context(); }

 private:
  friend Task<> with_scope(Context, std::function<Task<>(Scope&)>, std::source_location);

  // A wait for the last child, which also shows the tree of tasks where the children are.
  struct Join final : Condition::Wait {
    Join(Scope& joined, std::source_location opened_at)
        : Wait{joined.emptied_, shield(joined.context()), false}, scope{joined}, line{opened_at} {}

    template <class Promise>
    void await_suspend(std::coroutine_handle<Promise> task) {
      task.promise().children = &scope.children_;
      // g++ 12 gives a co_await the last of its lines, which for a scope is often just "});".
      TaskFrame* const caller = task.promise().caller;
      if (caller != nullptr &&
          std::string_view{line.function_name()} == caller->line.function_name()) {
        caller->line = line;
      }
      Wait::await_suspend(task);
    }

    Scope& scope;
    std::source_location line;
  };

  // A wait for a child's task, which the tree puts on the line that started the child.
  struct ChildAwaiter : EndAwaiter {
    ChildAwaiter(TaskFrame& child, std::source_location started_at)
        : EndAwaiter{child}, line{started_at} {}

    template <class Promise>
    bool await_suspend(std::coroutine_handle<Promise> task) {
      return EndAwaiter::await_suspend(task, line);
    }

    std::source_location line;
  };

  explicit Scope(Context parent) : switch_{parent} {}
  // A child's destructors may start more children, which then never run.
  ~Scope() {
    while (!children_.empty()) children_.back().handle.destroy();
  }

  template <class Child>
  Task<> look_after(Child child, std::source_location line) {
    try {
      Task<> task = child(context());
      co_await ChildAwaiter{task.frame(), line};
      if (task.frame().error == the_stopped()) {
        was_cut_short_ = true;
      } else {
        task.result();
      }
    } catch (const Stopped&) {
      was_cut_short_ = true;
    } catch (...) {
      if (!first_error_) first_error_ = std::current_exception();
      request_stop();
    }
    if (--child_count_ == 0) emptied_.notify_one();
  }

  StopSwitch switch_;
  std::exception_ptr first_error_;
  bool was_cut_short_ = false;
  Condition emptied_{"the tasks of its scope"};
  IntrusiveList<TaskFrame> children_;
  std::size_t child_count_ = 0;
};

// Runs `body` as a new scope's first child, and waits for every child. If one throws, the rest are
// asked to stop, and it throws the first error. It throws Stopped only if `context` is stopped.
// Children may borrow the caller's locals, but not the body's, which may end before they do.
inline Task<> with_scope(Context context, std::function<Task<>(Scope&)> body,
                         std::source_location line = std::source_location::current()) {
  Scope scope{context};
  scope.start([&](Context) { return body(scope); }, line);
  while (scope.child_count_ > 0) co_await Scope::Join{scope, line};
  if (scope.first_error_) std::rethrow_exception(scope.first_error_);
  if (scope.was_cut_short_) context.throw_if_stopped();
}

}  // namespace unblock
