// A queue of things to do, which knows nothing of what they are.
#pragma once

#include <functional>
#include <queue>

class Loop {
 public:
  using Task = std::function<void()>;

  // Never runs the task: it only joins the back of the queue.
  void add(Task task);
  // Runs the tasks, and any that they add, until none is left.
  void run();

  bool is_empty() const { return tasks_.empty(); }

 private:
  std::queue<Task> tasks_;
};
