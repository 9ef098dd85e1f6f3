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
  Seconds cpu{};                // User and system, with that of any children that it waited for.
  std::size_t peak_memory = 0;  // Resident bytes.
};

// A program that is running, with no standard input. Destroying this kills and reaps it.
class Child {
 public:
  // Throws std::system_error if it cannot be started.
  explicit Child(const Command& command);
  ~Child();

  bool is_finished() const { return pid_ < 0; }
  // Throws after finish(). To return -1 would be dangerous: kill() takes that for every process.
  pid_t pid() const;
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
  pid_t pid_;
  Outcome outcome_;
};

inline Outcome run(const Command& command) {
  return Child{command}.finish();
}

// Only starts it, with `out` and `err` for its outputs. The caller reaps it.
pid_t spawn(const Command& command, int out, int err);
// Whether spawn() failed for want of a process, memory or a descriptor, and so may work later.
bool is_shortage(const std::system_error& error);
// From waitpid()'s status to Outcome's.
int shell_status(int wait_status);

}  // namespace process
