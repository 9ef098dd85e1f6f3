// What a crowd of clients will do. Any part of a plan is a plan too, so one can be cut down.
#pragma once

#include <cstdint>
#include <vector>

#include "chat_limits.hpp"

namespace sim {

// Small, so that a few events reach them.
constexpr ChatLimits small_limits{32, 256, std::chrono::seconds{60}};

enum class Verb {
  connect,   // `size` is the room in its socket.
  say,       // Lines that come to `size` bytes. It first ends one that is half said.
  say_half,  // Of a line of `size` bytes.
  ramble,    // A line that is too long. It has its newline if `size` is odd.
  stall,
  resume,
  close,
  reset,  // Before accept, that fails if `size` is 1.
  false_alarm,
  shorten_reads,  // To `size` bytes.
  shorten_writes,
  false_alarm_at_listener,
  run_out_of_descriptors,
  stop_the_server,
};

// How long after the last event.
enum class When {
  at_once,
  next_turn,
  soon,     // A millisecond, which is about what it takes to wake a task.
  at_ease,  // The server has had all the time that it needs, and is judged.
  much_later,
  at_last_moment,  // Just as that client's silence reaches the limit.
};

struct Event {
  When when;
  Verb verb;
  std::size_t client = 0;
  std::size_t size = 0;
};

using Plan = std::vector<Event>;

constexpr std::size_t most_clients = 6;

Plan random_plan(std::uint32_t seed);

}  // namespace sim
