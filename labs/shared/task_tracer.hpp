// Tells the course's trace what this thread's tasks do, for as long as it lives.
#pragma once

#include <unblock/runtime.hpp>

#include "trace/tasks.hpp"

class TaskTracer final : public unblock::TaskObserver {
 public:
  TaskTracer() {
    if (trace::is_for_a_replay()) current = this;
  }
  TaskTracer(const TaskTracer&) = delete;
  ~TaskTracer() override {
    if (current == this) current = nullptr;
  }

  void on_call(const unblock::TaskFrame& frame) override {
    trace::task_calls(describe(frame).line);
  }
  void on_wait(const unblock::TaskFrame& frame) override { trace::task_waits(describe(frame)); }
  void on_wake(const unblock::TaskFrame& frame) override { trace::task_is_ready(describe(frame)); }
  void on_resume(const unblock::TaskFrame& frame) override {
    trace::task_resumes(describe(frame).id);
  }
  void on_destroy(const unblock::TaskFrame& frame) override {
    trace::task_is_destroyed(describe(frame).id);
  }

 private:
  static trace::Task describe(const unblock::TaskFrame& frame) {
    const unblock::TaskInfo task = unblock::describe_task(frame);
    const std::string waits_for = task.waits_for != nullptr ? task.waits_for : "";
    for (const std::source_location line : task.lines) {
      if (!trace::GoBetween::has(line))
        return {task.outermost, unblock::function_of(line), waits_for, line};
    }
    return {task.outermost, "a task", waits_for, {}};
  }
};
