// A queue of things to do, and of things to do when a descriptor is ready or a time has come.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <queue>
#include <utility>
#include <vector>

enum class Interest { read, write };

using Clock = std::chrono::steady_clock;
// A deadline, and a serial number, which keeps timers with one deadline apart and in order.
using TimerId = std::pair<Clock::time_point, std::uint64_t>;

class Loop {
 public:
  using Task = std::function<void()>;

  // Never runs the task: it only joins the back of the queue.
  void add(Task task);
  // Runs the task each time that fd is ready. Replaces any earlier watch of it.
  void watch(int fd, Interest interest, Task task);
  // Call it before closing fd. Does nothing if fd is not watched.
  void unwatch(int fd);

  // A timer may be late, but is never early.
  TimerId after(Clock::duration delay, Task task);
  // Does nothing if the timer has already gone.
  void cancel(TimerId id) { timers_.erase(id); }

  // Runs the tasks, and any that they add, until none is left.
  void run();

 private:
  struct Watch {
    Interest interest;
    Task task;
  };

  void run_queue();
  std::vector<int> wait();
  int time_to_sleep() const;
  void run_watch(int fd);
  void run_timers();

  std::queue<Task> tasks_;
  std::map<int, Watch> watches_;
  std::map<TimerId, Task> timers_;  // So the nearest is first.
  std::uint64_t timers_set_ = 0;
};
