// The real poller, which also notes the timeout of each wait.
#pragma once

#include "poll_poller.hpp"

class NotingPoller final : public Poller {
 public:
  explicit NotingPoller(std::vector<int>& timeouts) : timeouts_{timeouts} {}
  void watch(int fd, Interest interest) override { real_.watch(fd, interest); }
  void unwatch(int fd) override { real_.unwatch(fd); }
  std::vector<int> wait(int timeout_ms) override {
    timeouts_.push_back(timeout_ms);
    return real_.wait(timeout_ms);
  }

 private:
  PollPoller real_;
  std::vector<int>& timeouts_;
};
