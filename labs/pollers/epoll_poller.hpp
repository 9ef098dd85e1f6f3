// Linux's poller: the kernel keeps the list, so a wait costs only as much as is ready.
#pragma once

#include <sys/epoll.h>

#include <array>

#include "net/descriptor.hpp"
#include "poller.hpp"

class EpollPoller final : public Poller {
 public:
  EpollPoller();

  void watch(int fd, Interest interest) override;
  void unwatch(int fd) override;
  std::vector<int> wait(int timeout_ms) override;

 private:
  static constexpr int max_events = 256;  // If more are ready, the next wait reports them.

  net::Descriptor epoll_;
  std::vector<bool> is_watched_;  // Indexed by descriptor.
  std::array<epoll_event, max_events> events_;
};
