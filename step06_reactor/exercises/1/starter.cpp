// Exercise 6.1: how long poll() may sleep. The task is in README.md.
#include <algorithm>
#include <climits>

#include "exercise/not_written_yet.hpp"
#include "reactor.hpp"

int poll_timeout(bool has_queued_work, std::optional<Clock::time_point> next_deadline,
                 Clock::time_point now) {
  not_written_yet(has_queued_work, next_deadline, now);
}
