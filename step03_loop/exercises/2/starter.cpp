// Exercise 3.2: a timer. The task is in README.md.
#include "exercise/not_written_yet.hpp"
#include "task.hpp"

void after(Loop& loop, Clock::duration delay, const Loop::Task& task) {
  not_written_yet(loop, delay, task);
}
