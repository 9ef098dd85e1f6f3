// The jobs of `bench tasks`. Each contender does them on one thread, while it watches an idle
// socket.
#pragma once

#include "harness/harness.hpp"

namespace tasks {

inline constexpr int items = 200'000;
inline constexpr int deadlines = 50'000;
inline constexpr int crowd = 100'000;

// A job counts what it has done in `done`, and says how long the part that matters took.
struct Tally {
  void begin() { began = std::chrono::steady_clock::now(); }
  void end() { time = std::chrono::steady_clock::now() - began; }

  int done = 0;
  std::chrono::steady_clock::time_point began;
  bench::Seconds time{};
};

enum class Job { queue, deadline, children, cancel };

struct Order {
  Job job;
  std::size_t capacity = 1;  // Of the queue.
  bool is_tuned = false;     // A queue is tried before it is awaited, and a cancel does not throw.
};

void on_asio(Order order, int idle_socket, Tally& tally);
void on_cobalt(Order order, int idle_socket, Tally& tally);

}  // namespace tasks
