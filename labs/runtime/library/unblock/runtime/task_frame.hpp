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
    waits_for = "its turn";
    line = where;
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
    if (!std::exchange(has_started, true)) start_inside_caller();
    is_caller_suspended_ = !handle.done();
    return is_caller_suspended_ || caller_gives_way();
  }

  void part_from_caller() {
    if (caller == nullptr) return;
    caller->callee = nullptr;
    caller = nullptr;
    is_caller_suspended_ = false;
  }

  // What runs when this has ended.
  std::coroutine_handle<> successor() {
    if (!is_caller_suspended_ || caller_gives_way()) return std::noop_coroutine();
    return caller->handle;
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
  // A plain call, so a task that ends at once gives its stack back with no tail call. And nobody
  // else runs between a caller's test of a flag and this task's wait for it to change.
  void start_inside_caller() {
    static thread_local int depth = 0;
    Scheduler* const scheduler = Scheduler::running();
    // Only a deep recursion gets here. It carries on from the run queue, with an empty stack.
    if (scheduler != nullptr && depth >= 256) return wait_for_its_turn(scheduler->reactor(), {});
    if (TaskObserver::current != nullptr) TaskObserver::current->on_call(*this);
    ++depth;
    handle.resume();
    --depth;
  }

  // A loop of awaits that never reach one of the runtime's waits would hold up the loop, and a long
  // chain of callers that all end at once would overflow the stack. Both are stopped here.
  bool caller_gives_way() const {
    Scheduler* const scheduler = Scheduler::running();
    if (scheduler == nullptr || Scheduler::spend_on_credit()) return false;
    caller->wait_for_its_turn(scheduler->reactor(), caller->line);
    return true;
  }

  bool is_caller_suspended_ = false;
};

}  // namespace unblock
