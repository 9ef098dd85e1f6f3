// This now() takes the place of the standard library's.
#include "exercise/still_clock.hpp"

#include "exercise/trial.hpp"

static std::chrono::steady_clock::time_point still_time{std::chrono::hours{1000}};
static std::chrono::steady_clock::duration drift{};
static int looks_at_clock = 0;

std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept {
  if (++looks_at_clock > 10'000) {
    check::fail_and_say_where(
        "It is spinning: it asks the time over and over, and lets nothing else happen.");
  }
  move_clock(drift);
  return still_time;
}

void move_clock(std::chrono::steady_clock::duration time) {
  if (time.count() > 0) looks_at_clock = 0;
  still_time += time;
}

void move_clock_at_each_look(std::chrono::steady_clock::duration time) {
  drift = time;
}
