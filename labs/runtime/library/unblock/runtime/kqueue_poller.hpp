// The poller of macOS and the BSDs. As with epoll, the kernel keeps the list.
// It accepts a regular file, and reports it as readable until its end has been read.
#pragma once

#include <sys/types.h>
// Some of the BSDs need that one first.
#include <sys/event.h>

#include <set>
#include <utility>

#include "net/descriptor.hpp"
#include "poller.hpp"

namespace unblock {

class KqueuePoller final : public Poller {
 public:
  KqueuePoller();

  void watch(int fd, Interest interest) override;
  void unwatch(int fd) override;
  std::vector<Event> wait(int timeout_ms) override;

 private:
  void set_filter(int fd, int filter, bool is_wanted);

  net::Descriptor queue_;
  std::set<std::pair<int, int>> filters_;  // Each descriptor and filter that the kernel has.
  std::vector<struct kevent> news_;        // Has room for an event from every filter.
};

}  // namespace unblock
