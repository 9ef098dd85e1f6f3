// Wrong on purpose: a callback computes for half a second.
#include <iostream>

#include "poll_poller.hpp"
#include "reactor.hpp"

using namespace std::chrono_literals;

static void compute_for(Clock::duration duration) {
  const Clock::time_point end = Clock::now() + duration;
  while (Clock::now() < end) continue;
}

int main() {
  const Clock::time_point start = Clock::now();
  Reactor reactor{std::make_unique<PollPoller>()};

  reactor.after(50ms, [] { compute_for(500ms); });
  for (const auto delay : {100ms, 200ms, 300ms}) {
    reactor.after(delay, [=] {
      std::cout << "the " << delay / 1ms << " ms timer fired at " << (Clock::now() - start) / 1ms
                << " ms\n";
    });
  }
  reactor.run();
}
