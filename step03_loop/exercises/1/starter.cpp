// Exercise 3.1: the queue. The task is in README.md.
#include "exercise/not_written_yet.hpp"
#include "loop.hpp"
#include "trace/callbacks.hpp"

void Loop::add(Task task) {
  trace::queued(task);  // For the replay. Keep it first.
  not_written_yet(task);
}

void Loop::run() {
  not_written_yet(tasks_);
}
