// Linux's poller: the kernel keeps the list, so a wait costs only as much as is ready.
#pragma once

#include <sys/epoll.h>

#include "net/descriptor.hpp"
#include "poller.hpp"

class EpollPoller final : public Poller {
 public:
  EpollPoller();

  // Throws std::system_error for a regular file, which is always ready, so epoll will not take it.
  void watch(int fd, Interest interest) override;
  void unwatch(int fd) override;
  std::vector<Event> wait(int timeout_ms) override;

 private:
  net::Descriptor epoll_;
  std::vector<bool> is_watched_;  // Indexed by descriptor.
  // Room for them all, or a deadline could pass on a socket that was ready but not reported.
  std::vector<epoll_event> news_;
};
