// The poller that every Unix has.
#pragma once

#include <poll.h>

#include "poller.hpp"

inline namespace unblock_reactor {

class PollPoller final : public Poller {
 public:
  void watch(int fd, Interest interest) override;
  void unwatch(int fd) override;
  std::vector<Event> wait(int timeout_ms) override;

 private:
  std::vector<pollfd> entries_;  // Just those that are watched, in order of descriptor.
};

}  // namespace unblock_reactor
