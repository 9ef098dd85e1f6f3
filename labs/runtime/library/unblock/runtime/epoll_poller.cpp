// epoll, level-triggered: a descriptor is reported for as long as it is ready, as by poll().
#include "epoll_poller.hpp"

#include <cerrno>

#include "must.hpp"

namespace unblock {

EpollPoller::EpollPoller() : epoll_{must(::epoll_create1(EPOLL_CLOEXEC), "epoll_create1")} {}

void EpollPoller::watch(int fd, Interest interest) {
  if (fd >= std::ssize(is_watched_)) is_watched_.resize(fd + 1);
  epoll_event wanted{.events = 0, .data = {.fd = fd}};
  if (interest != Interest::write) wanted.events |= EPOLLIN;
  if (interest != Interest::read) wanted.events |= EPOLLOUT;
  const int operation = is_watched_[fd] ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
  const int result = ::epoll_ctl(epoll_.get(), operation, fd, &wanted);
  must(result, errno == EPERM ? "epoll cannot watch a regular file or /dev/null" : "epoll_ctl");
  is_watched_[fd] = true;
}

void EpollPoller::unwatch(int fd) {
  must(::epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, fd, nullptr), "epoll_ctl");
  is_watched_[fd] = false;
}

std::vector<Poller::Event> EpollPoller::wait(int timeout_ms) {
  news_.resize(is_watched_.size() + 1);
  const int room = static_cast<int>(news_.size());
  const int count = ::epoll_wait(epoll_.get(), news_.data(), room, timeout_ms);
  if (count < 0 && errno == EINTR) return wait(0);  // A signal, or even Ctrl-Z and then fg.
  std::vector<Event> events(must(count, "epoll_wait"));
  for (int i = 0; i < count; ++i) {
    events[i] = {news_[i].data.fd, news_[i].events != EPOLLOUT, news_[i].events != EPOLLIN};
  }
  return events;
}

}  // namespace unblock
