// A queue of things to do, and of things to do when a descriptor is ready.
#pragma once

#include <functional>
#include <map>
#include <queue>
#include <vector>

enum class Interest { read, write };

class Loop {
 public:
  using Task = std::function<void()>;

  // Never runs the task: it only joins the back of the queue.
  void add(Task task);
  // Runs the task each time that fd is ready. Replaces any earlier watch of it.
  void watch(int fd, Interest interest, Task task);
  // Call it before closing fd. Does nothing if fd is not watched.
  void unwatch(int fd);

  // Runs the tasks, and any that they add, until none is left.
  void run();

 private:
  struct Watch {
    Interest interest;
    Task task;
  };

  void run_queue();
  std::vector<int> wait();
  void run_watch(int fd);

  std::queue<Task> tasks_;
  std::map<int, Watch> watches_;
};
