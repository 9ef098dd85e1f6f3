// Runs another program, with no shell in between, and measures it.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "net/pipe.hpp"
#include "process/handle.hpp"

namespace process {

using Seconds = std::chrono::duration<double>;

struct Command {
  std::vector<std::string> words;             // The program, found on PATH, and its arguments.
  std::vector<std::string> environment = {};  // NAME=value, over this program's own.
  std::optional<Seconds> time_limit = {};     // After which it is killed.
  bool leads_group = false;             // So that a signal can reach it with all that it starts.
  std::size_t output_limit = SIZE_MAX;  // It is killed if it prints more than this.
};

struct Outcome {
  int status = 0;  // The exit status, or 128 plus the signal that ended it.
  bool hit_time_limit = false;
  std::string out;
  std::string err;
  Seconds wall{};
  Seconds cpu{};  // User and system, with that of any children that it waited for.
};

// A program that is running, with no standard input. Destroying this kills and reaps it.
class Child {
 public:
  // Throws std::system_error if it cannot be started.
  explicit Child(const Command& command);

  bool is_finished() const { return handle_.is_reaped(); }
  const Handle& handle() const { return handle_; }
  pid_t pid() const { return handle_.id(); }
  void signal(int number) const { handle_.signal(number); }
  // The next line of its standard output; nothing at the end of it, or at the time limit.
  std::optional<std::string> read_line();
  // Waits for its end. `out` is what read_line() has not taken.
  Outcome finish();

 private:
  bool read_more();

  Command command_;
  net::Pipe out_;
  net::Pipe err_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Handle handle_;
  Outcome outcome_;
};

inline Outcome run(const Command& command) {
  return Child{command}.finish();
}

// Only starts it, with `out` and `err` for its outputs.
Handle spawn(const Command& command, int out, int err);
// Whether spawn() failed for want of a process, memory or a descriptor, and so may work later.
bool is_shortage(const std::system_error& error);
// From waitpid()'s status to Outcome's.
int shell_status(int wait_status);

}  // namespace process
