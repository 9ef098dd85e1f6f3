// What a crowd of clients will do. Any part of a plan is a plan too, so one can be shrunk.
#pragma once

#include <cstdint>
#include <vector>

#include "chat/server.hpp"

namespace unblock_checks {

enum class Verb {
  connect,       // If `size` is 1, its socket has room for only half a line.
  say,           // Lines that come to `size` bytes. It first ends one that is half said.
  say_half,      // Of a line of `size` bytes.
  say_too_much,  // A line that is too long. It has its newline if `size` is 1.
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
  settled,  // The server has had all the time that it needs, and is judged.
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

// What "to within a second" allows, with a little for the turns that it takes.
constexpr std::chrono::milliseconds silence_leeway{1150};

Plan random_plan(std::uint32_t seed);

}  // namespace unblock_checks
