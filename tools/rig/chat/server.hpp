// The course has two chat servers, one with callbacks and one with tasks, and one set of checks for
// both. Each exercise defines these two things, and so says how its server differs.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "kernel/kernel.hpp"

namespace unblock_checks {

struct Limits {
  std::size_t max_line;
  std::size_t max_unsent;
  Clock::duration max_silence;
};

struct ChatServer {
  // The stages in which it learns each of these.
  int accepting;
  int relaying;
  int limiting;
  const char* last_stage;  // As ./workshop check names it.

  std::string_view greeting;
  Limits usual_limits;
  Limits crowd_limits;      // Small ones, if it can be given any, so that few events reach them.
  std::size_t line_leeway;  // 1, if its page lets the newline of the longest line go uncounted.
  int wakeups_a_second;     // At most, with nothing to do.
  bool
      expects_false_alarms;  // Its page says that a client's socket may be ready, and have nothing.
  bool can_run_again;        // If not, each run has a process of its own.
  const char* seeds;
};
extern const ChatServer chat_server;

// Checks act from inside poll, where they may not touch the loop. To end the server, they make this
// scripted descriptor readable.
constexpr int stop_descriptor = 99;

// It is given what the server threw, unless that was Stopped.
using OnServerEnd = std::function<void(const std::optional<std::string>& error)>;
// Runs the server until it is asked to end. One that cannot be stopped then passes the check.
// Any other calls `on_end`, and then runs the loop until that has nothing left.
void run_chat_server(Kernel& kernel, const Limits& limits, const OnServerEnd& on_end);

}  // namespace unblock_checks
