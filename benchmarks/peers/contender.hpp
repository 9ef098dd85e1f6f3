// The four small jobs that every event loop is given.
#pragma once

#include <chrono>
#include <string>

#include "peers/chain.hpp"

inline constexpr int deferred_calls = 100'000;
inline constexpr int timer_count = 100'000;

// From 0 to 9 ms, in a scattered order.
inline int short_delay_ms(int timer) {
  return timer * 7 % 10;
}
// From 10 to 20 s, likewise.
inline int long_delay_ms(int timer) {
  return 10'000 + timer % 10'000 * 7919 % 10'000;
}

// Each job makes its own loop, and times only the work.
struct Contender {
  std::string name;
  bench::Seconds (*chain)(Chain& chain);
  // Each call defers the next, while `idle_fd` is watched.
  bench::Seconds (*defer)(int idle_fd, int& calls);
  // Sets the timers, with short delays, and runs until all have fired.
  bench::Seconds (*timers_fire)(int& fired);
  // Sets the timers, with long delays, cancels them in the same order, and runs the empty loop.
  bench::Seconds (*timers_cancel)(int& fired);
};

Contender reactor_on_epoll();
Contender reactor_on_poll();
Contender libev();
Contender libuv();
Contender libevent();
Contender asio();

bench::Seconds chain_on_reactor(const std::string& poller, Chain& chain);
