// Worker processes, for the models that fork.
#pragma once

#include <sys/types.h>

#include <map>

#include "service.hpp"
#include "shared/children.hpp"

// They ignore Ctrl-C, so at a second one this kills them before it halts.
class Workers {
 public:
  explicit Workers(Reactor& reactor);

  // Runs `body` in a copy of this process, which then ends. False if fork fails.
  bool start(const Callback& body, const std::function<void(pid_t, int wait_status)>& on_end);
  std::size_t size() const { return running_.size(); }

 private:
  Children children_;
  std::map<pid_t, process::Handle> running_;
};

// Keeps `service.workers` processes running `body`, until the server is to stop and all have ended.
void keep_workers(const Service& service, const Callback& body);
