// The real poller, which also notes what it is asked.
#pragma once

#include "poll_poller.hpp"

struct Notes {
  std::vector<int> timeouts;
  int changes = 0;  // Under epoll, each would be a system call.
};

class NotingPoller final : public Poller {
 public:
  explicit NotingPoller(Notes& notes) : notes_{notes} {}
  void watch(int fd, Interest interest) override {
    ++notes_.changes;
    real_.watch(fd, interest);
  }
  void unwatch(int fd) override {
    ++notes_.changes;
    real_.unwatch(fd);
  }
  std::vector<Event> wait(int timeout_ms) override {
    notes_.timeouts.push_back(timeout_ms);
    return real_.wait(timeout_ms);
  }

 private:
  PollPoller real_;
  Notes& notes_;
};
