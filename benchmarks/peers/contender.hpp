// The five small jobs that every event loop is given.
#pragma once

#include <chrono>
#include <string>

#include "peers/chain.hpp"
#include "peers/echo.hpp"

inline constexpr int deferred_calls = 100'000;

// From a timer's number to its delay, in microseconds.
using DelayOf = int (*)(int timer);

namespace bench {

// Each number below 10,000, in a scattered order.
inline int scattered(int timer) {
  return timer % 10'000 * 7919 % 10'000;
}
inline int far_off(int timer) {
  return 10'000'000 + 1000 * scattered(timer);
}

}  // namespace bench

// Each job makes its own loop, and times only the work.
struct Contender {
  std::string name;
  bench::Seconds (*chain)(Chain& chain);
  // The same, as a server would: having read, a link waits to be writable, and then to read again.
  bench::Seconds (*rearm)(Chain& chain);
  // Each call defers the next, while `idle_fd` is watched.
  bench::Seconds (*defer)(int idle_fd, int& calls);
  // Sets the timers, perhaps cancels them in the same order, and runs until none is left.
  bench::Seconds (*timers)(int& fired, int timer_count, DelayOf delay_us, bool cancels);
};

Contender reactor_on_epoll();
Contender reactor_on_poll();
Contender libev();
Contender libuv();
Contender libevent();
Contender asio();
// Stage 6b's loop, which keeps its timers in a map. It has only that job.
Contender stage_6b();

bench::Seconds chain_on_reactor(const std::string& poller, Chain& chain);

// The sixth job is for coroutines. Ours are on epoll.
bench::Seconds echo_on_runtime(bench::Echo& echo);
bench::Seconds echo_on_asio(bench::Echo& echo);
