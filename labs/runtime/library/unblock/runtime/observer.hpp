// A way to look on while tasks wait and wake, for a trace or a profiler.
#pragma once

namespace unblock {

class Frame;

// Each call is given the innermost frame of a task. describe() says who that is.
class TaskObserver {
 public:
  virtual ~TaskObserver() = default;

  virtual void on_wait(const Frame&) {}
  virtual void on_wake(const Frame&) {}  // It has joined the run queue.
  virtual void on_resume(const Frame&) {}
  virtual void on_destroy(const Frame&) {}  // While it was waiting.

  // The one that is told of this thread's tasks. Null is none.
  static inline thread_local TaskObserver* current = nullptr;
};

}  // namespace unblock
