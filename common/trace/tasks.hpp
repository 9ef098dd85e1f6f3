// What a runtime tells the trace about its tasks. Call these only if is_for_a_replay().
#pragma once

#include <string>

#include "trace/trace.hpp"

namespace trace {

struct Task {
  const void* id;  // The same for as long as it lives.
  std::string name;
  std::string waits_for;
  Line line;  // Of its co_await.
};

bool is_for_a_replay();

// The running task calls a coroutine in this line. A timer that it now sets is put down to that.
void task_calls(Line line);
// The task belongs to the present lane, and the trace turns back to that when it is resumed.
void task_waits(const Task& task);
// It has joined the run queue, whether or not it was waiting.
void task_is_ready(const Task& task);
void task_resumes(const void* id);
void task_is_destroyed(const void* id);

}  // namespace trace
