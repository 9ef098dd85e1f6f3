// The ends of child processes, as events.
#pragma once

#include <map>
#include <string>
#include <unblock/runtime/signal_watch.hpp>

#include "process/handle.hpp"

// Make it before the first child is started, or that one's SIGCHLD may be missed.
class Children {
 public:
  explicit Children(Reactor& reactor);

  // `child` must stay where it is until `on_end` is called. It is then a zombie, for you to reap.
  void add(const process::Handle& child, Callback on_end) { running_[&child] = std::move(on_end); }
  std::size_t size() const { return running_.size(); }

 private:
  void report_ends();

  std::map<const process::Handle*, Callback> running_;
  unblock::SignalWatch watch_;
};

// "exited with status 3", or "was killed by signal 9 (Killed)".
std::string describe_end(int wait_status);
