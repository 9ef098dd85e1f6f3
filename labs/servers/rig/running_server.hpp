// lab_server, started on a free port of 127.0.0.1.
#pragma once

#include <array>

#include "process/process.hpp"
#include "servers/rig/client.hpp"

inline constexpr std::array model_names{"iterative",         "fork",           "prefork",
                                        "threads",           "reactor",        "offload",
                                        "reactor-processes", "reactor-threads"};

class RunningServer {
 public:
  // `descriptors` is its limit on them, unless it is 0.
  explicit RunningServer(const std::string& model, const std::vector<std::string>& options = {},
                         int descriptors = 0);

  std::uint16_t port() const { return port_; }
  bool is_finished() const { return child_.is_finished(); }
  pid_t pid() const { return child_.pid(); }
  HttpReply get(const std::string& target) const { return Client{port_}.get(target); }

  void signal(int number) const { child_.signal(number); }
  // Kills the process that a reply has named, if it is the server or one of its workers.
  void crash(pid_t process) const;
  // Signals it, and waits until it and all its children have gone.
  process::Outcome stop(int signal);
  process::Outcome finish() { return child_.finish(); }

  // These count its children too, and work only on Linux.
  std::vector<pid_t> processes() const;
  std::size_t open_descriptors() const;
  // Pages that processes share are divided among them.
  double memory_mib() const;

 private:
  process::Child child_;
  std::uint16_t port_ = 0;
};
