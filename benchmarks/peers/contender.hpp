// The four small jobs that every event loop is given.
#pragma once

#include <chrono>
#include <string>

#include "peers/chain.hpp"

inline constexpr int deferred_calls = 100'000;
inline constexpr int timer_count = 100'000;

// From a timer's number to its delay, in microseconds.
using Delay = int (*)(int timer);

// Each job makes its own loop, and times only the work.
struct Contender {
  std::string name;
  bench::Seconds (*chain)(Chain& chain);
  // Each call defers the next, while `idle_fd` is watched.
  bench::Seconds (*defer)(int idle_fd, int& calls);
  // Sets the timers, perhaps cancels them in the same order, and runs until none is left.
  bench::Seconds (*timers)(int& fired, Delay delay_us, bool cancels);
};

Contender reactor_on_epoll();
Contender reactor_on_poll();
Contender libev();
Contender libuv();
Contender libevent();
Contender asio();

bench::Seconds chain_on_reactor(const std::string& poller, Chain& chain);
