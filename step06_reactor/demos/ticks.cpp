// A task that adds itself again and again, against a timer that is to stop the loop at 100 ms.
// Through future_tick, the timer gets its turn. Through next_tick, the turn never ends.
#include <iostream>

#include "poll_poller.hpp"
#include "reactor.hpp"

using namespace std::chrono_literals;

enum class Tick { future, next };

struct Contest {
  Tick tick;
  Reactor reactor{std::make_unique<PollPoller>()};
  Clock::time_point start = Clock::now();
  long runs = 0;
  bool gave_up = false;
};

static void keep_busy(Contest& contest) {
  ++contest.runs;
  contest.gave_up = Clock::now() - contest.start > 1s;  // Or the second contest would never end.
  if (contest.gave_up) return;
  const auto again = [&contest] { keep_busy(contest); };
  if (contest.tick == Tick::future) contest.reactor.future_tick(again);
  if (contest.tick == Tick::next) contest.reactor.next_tick(again);
}

static void hold_contest(Tick tick, const char* name) {
  Contest contest{tick};
  contest.reactor.after(100ms, [&] {
    std::cout << name << ": the 100 ms timer fired at " << (Clock::now() - contest.start) / 1ms
              << " ms, after " << contest.runs << " runs of the task, "
              << (contest.gave_up ? "which had given up" : "and stopped it") << '\n';
    contest.reactor.stop();
  });
  keep_busy(contest);
  contest.reactor.run();
}

int main() {
  hold_contest(Tick::future, "future_tick");
  hold_contest(Tick::next, "next_tick");
}
