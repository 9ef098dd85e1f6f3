// The oldest poller: one bit for each descriptor, in a set of fixed size.
#pragma once

#include <sys/select.h>

#include "poller.hpp"

class SelectPoller final : public Poller {
 public:
  // Throws std::out_of_range for a descriptor that the sets have no bit for.
  void watch(int fd, Interest interest) override;
  void unwatch(int fd) override;
  std::vector<Event> wait(int timeout_ms) override;

 private:
  fd_set readers_{};
  fd_set writers_{};
  int highest_ = -1;
};
