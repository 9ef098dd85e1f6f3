// select(), and its two traps: the fixed size, and the sets that it overwrites.
#include "select_poller.hpp"

#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <string>

#include "unblock/runtime/must.hpp"

void SelectPoller::watch(int fd, Interest interest) {
  if (fd >= FD_SETSIZE) {  // FD_SET would write past the end of the set.
    throw std::out_of_range{"select cannot watch a descriptor as high as " + std::to_string(fd)};
  }
  unwatch(fd);
  if (interest != Interest::write) FD_SET(fd, &readers_);
  if (interest != Interest::read) FD_SET(fd, &writers_);
  highest_ = std::max(highest_, fd);
}

void SelectPoller::unwatch(int fd) {
  FD_CLR(fd, &readers_);
  FD_CLR(fd, &writers_);
}

std::vector<Poller::Event> SelectPoller::wait(int timeout_ms) {
  fd_set readable = readers_;  // Copies, because select() leaves only the ready bits set.
  fd_set writable = writers_;
  timeval limit{timeout_ms / 1000, static_cast<suseconds_t>(timeout_ms % 1000) * 1000};
  const int count =
      ::select(highest_ + 1, &readable, &writable, nullptr, timeout_ms < 0 ? nullptr : &limit);
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return wait(0);
  unblock::must(count, "select");
  std::vector<Event> events;
  for (int fd = 0; fd <= highest_; ++fd) {
    const Event event{fd, FD_ISSET(fd, &readable) != 0, FD_ISSET(fd, &writable) != 0};
    if (event.can_read || event.can_write) events.push_back(event);
  }
  return events;
}
