// A way to look on while tasks wait and wake, for a trace or a profiler.
#pragma once

namespace unblock {

class TaskFrame;

// Each call is given the innermost frame of a task. describe_task() says who that is.
class TaskObserver {
 public:
  virtual ~TaskObserver() = default;

  virtual void on_call(const TaskFrame&) {}  // It is about to begin, for the frame that awaits it.
  virtual void on_wait(const TaskFrame&) {}
  virtual void on_wake(const TaskFrame&) {}  // It has joined the run queue, after a wait or not.
  virtual void on_resume(const TaskFrame&) {}
  virtual void on_destroy(const TaskFrame&) {}  // While it was waiting.

  // The one that is told of this thread's tasks. Null is none.
  static inline thread_local TaskObserver* current = nullptr;
};

}  // namespace unblock
