// From ordinary code into a coroutine.
#pragma once

#include "task.hpp"
#include "task_tree.hpp"

namespace unblock {

inline Task<> call_at_its_end(TaskFrame& frame, Callback callback) {
  co_await EndAwaiter{frame};
  callback();
}

// Runs the reactor until the task ends. If the reactor stops or runs out of work first, the task is
// destroyed, and this throws a std::runtime_error with the tree of tasks in it.
template <class T>
T run_task(Reactor& reactor, Task<T> task) {
  const std::shared_ptr<Scheduler> scheduler = Scheduler::of(reactor);
  if (scheduler->is_under_run_task || scheduler->is_in_batch()) {
    throw std::logic_error{"run_task was called inside its reactor's tasks: use co_await"};
  }
  scheduler->is_under_run_task = true;
  const AtExit leave{[&] { scheduler->is_under_run_task = false; }};

  Task<T> owned = std::move(task);  // A parameter might live on to the end of the caller's line.
  bool is_loop_running = false;
  const Task<> whole = call_at_its_end(owned.frame(), [&] {
    if (is_loop_running) reactor.stop();
  });
  TaskFrame::roots().push_back(whole.frame().in_tree);
  scheduler->run_batch_with(whole.frame());
  is_loop_running = true;
  if (!whole.is_done()) reactor.run();
  if (!whole.is_done()) {
    throw std::runtime_error{
        "the loop has stopped, or has nothing left to wait for, and these tasks have not ended:\n" +
        task_tree()};
  }
  return owned.result();
}

}  // namespace unblock
