// epoll, level-triggered: a descriptor is reported for as long as it is ready, as by poll().
#include "epoll_poller.hpp"

#include <cerrno>
#include <system_error>

static void check(bool worked, const char* call) {
  if (!worked) throw std::system_error{errno, std::generic_category(), call};
}

EpollPoller::EpollPoller() : epoll_{::epoll_create1(EPOLL_CLOEXEC)} {
  check(epoll_.is_open(), "epoll_create1");
}

void EpollPoller::watch(int fd, Interest interest) {
  if (fd >= std::ssize(is_watched_)) is_watched_.resize(fd + 1);
  epoll_event wanted{.events = 0, .data = {.fd = fd}};
  if (interest != Interest::write) wanted.events |= EPOLLIN;
  if (interest != Interest::read) wanted.events |= EPOLLOUT;
  const int operation = is_watched_[fd] ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
  check(::epoll_ctl(epoll_.get(), operation, fd, &wanted) == 0, "epoll_ctl");
  is_watched_[fd] = true;
}

void EpollPoller::unwatch(int fd) {
  check(::epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, fd, nullptr) == 0, "epoll_ctl");
  is_watched_[fd] = false;
}

std::vector<int> EpollPoller::wait(int timeout_ms) {
  const int count = ::epoll_wait(epoll_.get(), events_.data(), max_events, timeout_ms);
  if (count < 0 && errno == EINTR) return {};
  check(count >= 0, "epoll_wait");
  std::vector<int> ready(count);
  for (int i = 0; i < count; ++i) ready[i] = events_[i].data.fd;
  return ready;
}
