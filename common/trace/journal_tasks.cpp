// The journal's list of a runtime's tasks, and the events that change it.
#include <utility>

#include "trace/journal.hpp"

namespace trace {
namespace {

Callback row_for(const Task& task, Lane lane) {
  return {.list = List::tasks,
          .line = task.line,
          .lane = lane,
          .name = task.name,
          .waits_for = task.waits_for};
}

}  // namespace

void Journal::task_waits(const Task& task, Lane lane, Time now) {
  if (running_task_ && running_task_->id == task.id) {
    if (running_task_->new_watch) running_task_->new_watch->line = task.line;
    running_task_.reset();
  }
  list_task(task.id, row_for(task, lane), EventKind::waits, "a task waits", now);
}

void Journal::task_is_ready(const Task& task, Lane lane, Time now) {
  const SharedCallback earlier = take_task(task.id);
  const bool was_waiting = earlier && earlier->state == TaskState::waiting;
  Callback row = was_waiting ? *earlier : row_for(task, lane);
  row.state = TaskState::ready;
  if (running_task_ && running_task_->id == task.id) running_task_.reset();
  list_task(task.id, row, EventKind::wakes, was_waiting ? "woke a task" : "queued a task", now);
}

Lane Journal::task_resumes(const void* id, Time now) {
  forget_running_task();
  running_task_ = RunningTask{id};
  if (call_) call_->held->runs_tasks = true;
  const SharedCallback earlier = take_task(id);
  if (!earlier) return no_lane;
  Callback row = *earlier;
  row.state = TaskState::running;
  list_task(id, row, EventKind::resumes, "resumed a task", now);
  return row.lane;
}

SharedCallback Journal::take_task(const void* id) {
  const auto entry = task_tickets_.extract(id);
  return entry ? take(entry.mapped()) : nullptr;
}

// Nothing tells of a task's end. One that ran, and has not waited again, has ended.
void Journal::forget_running_task() {
  if (running_task_) take_task(running_task_->id);
  running_task_.reset();
}

void Journal::list_task(const void* id, const Callback& row, EventKind kind, const char* what,
                        Time now) {
  take_task(id);
  const auto listed = std::make_shared<Callback>(row);
  task_tickets_[id] = put(listed);
  add({.kind = kind, .what = what, .subject = listed}, now);
}

}  // namespace trace
