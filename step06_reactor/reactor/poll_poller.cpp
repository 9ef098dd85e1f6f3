// The one system call in which the program sleeps.
#include "poll_poller.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

void PollPoller::watch(int fd, Interest interest) {
  auto entry = std::ranges::lower_bound(entries_, fd, {}, &pollfd::fd);
  if (entry == entries_.end() || entry->fd != fd) entry = entries_.insert(entry, {fd, 0, 0});
  entry->events = 0;
  if (interest != Interest::write) entry->events |= POLLIN;
  if (interest != Interest::read) entry->events |= POLLOUT;
}

void PollPoller::unwatch(int fd) {
  entries_.erase(std::ranges::lower_bound(entries_, fd, {}, &pollfd::fd));
}

std::vector<Poller::Event> PollPoller::wait(int timeout_ms) {
  while (::poll(entries_.data(), entries_.size(), timeout_ms) < 0) {
    if (errno != EINTR && errno != EAGAIN) {
      throw std::system_error{errno, std::generic_category(), "poll"};
    }
    timeout_ms = 0;  // Ask again without sleeping. The next turn works out the time left.
  }
  std::vector<Event> events;
  for (const pollfd& entry : entries_) {
    if (entry.revents == 0) continue;
    // Errors and hang-ups count as ready too. If we ignored them, poll would never sleep again.
    const bool can_read = (entry.revents & ~POLLOUT) != 0;
    const bool can_write = (entry.revents & ~POLLIN) != 0;
    events.push_back({entry.fd, can_read, can_write});
  }
  return events;
}
