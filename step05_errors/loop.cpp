// First in, first out.
#include "loop.hpp"

#include "trace/callbacks.hpp"

void Loop::add(Task task) {
  trace::queued(task);
  tasks_.push(std::move(task));
}

void Loop::run() {
  while (!tasks_.empty()) {
    // Out of the queue before it runs, since it may add to the queue, or throw.
    const Task task = std::move(tasks_.front());
    tasks_.pop();
    task();
  }
}
