// A supervisor: it keeps so many instances of a command running.
#pragma once

#include <deque>

#include "shared/back_off.hpp"
#include "shared/children.hpp"

struct KeeperOptions {
  std::vector<std::string> command;
  std::size_t instances = 1;
  std::optional<Clock::duration> max_age;
  Clock::duration grace = std::chrono::seconds{10};  // From SIGTERM to SIGKILL.
};

class Keeper {
 public:
  // Starts them all.
  Keeper(Reactor& reactor, KeeperOptions options);

  // Retires them all, and stops the reactor when they have ended.
  void stop();
  // Whether it stopped because the command could never be started.
  bool has_failed() const { return has_failed_; }

 private:
  struct Instance {
    std::size_t number = 0;
    std::optional<process::Handle> process = {};  // Its latest life, which may be over.
    Clock::time_point born = {};
    bool is_retiring = false;
    TimerId timer = {};  // For what comes next: its start, its retirement, or SIGKILL.
    BackOff back_off{std::chrono::seconds{30}};
  };

  void start(Instance& instance);
  void retire(Instance& instance);
  void on_end(Instance& instance);
  void start_later(Instance& instance, const std::string& why);

  Reactor& reactor_;
  KeeperOptions options_;
  Children children_{reactor_};
  std::deque<Instance> instances_;
  bool has_ever_started_ = false;
  bool has_failed_ = false;
  bool is_stopping_ = false;
};
