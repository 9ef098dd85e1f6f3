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

enum class Job { queue_of_1, queue_of_64, deadline, children, cancel };

void on_asio(Job job, int idle_socket, Tally& tally);
void on_cobalt(Job job, int idle_socket, Tally& tally);

}  // namespace tasks
