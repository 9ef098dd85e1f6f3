// Linux's poller: the kernel keeps the list, so idle descriptors add nothing to a wait.
#pragma once

#include <sys/epoll.h>

#include "net/descriptor.hpp"
#include "poller.hpp"

namespace unblock {

class EpollPoller final : public Poller {
 public:
  EpollPoller();

  // Throws std::system_error for a regular file, which is always ready, so epoll will not take it.
  void watch(int fd, Interest interest) override;
  void unwatch(int fd) override;
  std::vector<Event> wait(int timeout_ms) override;

  // Readable while wait() has something to report, so another loop can wait for this one.
  int fd() const { return epoll_.get(); }

 private:
  net::Descriptor epoll_;
  std::vector<bool> is_watched_;  // Indexed by descriptor.
  // Has room for an event from every descriptor. With less, a socket could be ready but go
  // unreported, and its deadline could pass before the next wait.
  std::vector<epoll_event> news_;
};

}  // namespace unblock
