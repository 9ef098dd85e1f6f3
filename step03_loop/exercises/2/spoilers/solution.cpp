// A solution to exercise 3.2.
#include "task.hpp"

static void keep_waiting(Loop& loop, Clock::time_point deadline, const Loop::Task& task) {
  loop.add([&loop, deadline, task] {
    if (Clock::now() >= deadline) return task();
    keep_waiting(loop, deadline, task);
  });
}

void after(Loop& loop, Clock::duration delay, const Loop::Task& task) {
  keep_waiting(loop, Clock::now() + delay, task);
}
