// What the runtime knows of one call of a coroutine: who awaits it, and where and why it waits.
#pragma once

#include <coroutine>
#include <exception>
#include <source_location>
#include <stdexcept>

#include "observer.hpp"
#include "scheduler.hpp"

namespace unblock {

// The part of a Task's promise that does not depend on its result's type.
class TaskFrame : public Runnable {
 public:
  // The tasks of this thread that were started by hand or by run_task, and not by a scope.
  static IntrusiveList<TaskFrame>& roots() {
    static thread_local IntrusiveList<TaskFrame> frames;
    return frames;
  }

  // An awaiter calls this as it suspends the frame, and wake() when the wait is over. It gets
  // the line of the co_await from the compiler, as a default argument of its await_suspend.
  void wait_for(const char* what, std::source_location where) {
    waits_for = what;
    line = where;
    if (TaskObserver::current != nullptr) TaskObserver::current->on_wait(*this);
  }
  void wake(Reactor& reactor) {
    Scheduler::make_ready(reactor, *this);
    if (TaskObserver::current != nullptr) TaskObserver::current->on_wake(*this);
  }
  void wait_for_its_turn(Reactor& reactor, std::source_location where) {
    wait_for("its turn", where);
    wake(reactor);
  }

  void run() final {
    if (TaskObserver::current != nullptr) TaskObserver::current->on_resume(*this);
    waits_for = nullptr;
    handle.resume();
  }

  // What `co_await task` does in `awaiting`. Returns whether that has to be suspended.
  bool await_from(TaskFrame& awaiting, std::source_location where) {
    if (caller != nullptr) throw std::logic_error{"another task is already awaiting this one"};
    caller = &awaiting;
    awaiting.callee = this;
    awaiting.line = where;
    if (!std::exchange(has_started, true)) {
      // The place to give way is before the task has done anything that it might have to undo.
      Scheduler* const scheduler = Scheduler::running();
      if (scheduler == nullptr || Scheduler::spend()) {
        // A plain call, so a task that ends at once gives its stack back with no tail call.
        handle.resume();
      } else {
        wait_for_its_turn(scheduler->reactor(), {});
      }
    }
    is_caller_suspended_ = !handle.done();
    return is_caller_suspended_;
  }

  void part_from_caller() {
    if (caller == nullptr) return;
    caller->callee = nullptr;
    caller = nullptr;
    is_caller_suspended_ = false;
  }

  // What runs when this has ended.
  std::coroutine_handle<> successor() {
    if (!is_caller_suspended_) return std::noop_coroutine();
    // With no tail calls, a long chain of callers that all end now would overflow the stack.
    Scheduler* const scheduler = Scheduler::running();
    if (scheduler == nullptr || Scheduler::spend_on_credit()) return caller->handle;
    caller->wait_for_its_turn(scheduler->reactor(), caller->line);
    return std::noop_coroutine();
  }

  std::coroutine_handle<> handle;
  std::exception_ptr error;
  bool has_started = false;
  bool is_detached = false;  // No Task owns it, and it frees itself at its end.

  TaskFrame* caller = nullptr;                         // The frame that is awaiting this one.
  TaskFrame* callee = nullptr;                         // The frame that this one is awaiting.
  const IntrusiveList<TaskFrame>* children = nullptr;  // Those of the scope that it has opened.
  ListHook<TaskFrame> in_tree{this};                   // Among a scope's children, or the roots.
  const char* waits_for = nullptr;
  std::source_location line;

 protected:
  ~TaskFrame() {
    if (waits_for != nullptr && TaskObserver::current != nullptr) {
      TaskObserver::current->on_destroy(*this);
    }
    part_from_caller();
    if (callee != nullptr) callee->part_from_caller();
  }

 private:
  bool is_caller_suspended_ = false;
};

}  // namespace unblock
