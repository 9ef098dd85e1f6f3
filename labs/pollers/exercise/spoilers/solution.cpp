// A solution to the exercise "pollers", for either kind of system.
#include <cerrno>
#include <map>
#include <set>
#include <system_error>

#include "net/descriptor.hpp"
#include "task.hpp"

static int checked(int result, const char* call) {
  if (result < 0) throw std::system_error{errno, std::generic_category(), call};
  return result;
}

#if __has_include(<sys/epoll.h>)
#include <sys/epoll.h>

class MyPoller final : public Poller {  // With epoll.
 public:
  void watch(int fd, Interest interest) override {
    epoll_event wanted{.events = 0, .data = {.fd = fd}};
    if (interest != Interest::write) wanted.events |= EPOLLIN;
    if (interest != Interest::read) wanted.events |= EPOLLOUT;
    const int operation = watched_.contains(fd) ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
    checked(::epoll_ctl(list_.get(), operation, fd, &wanted), "epoll_ctl");
    watched_.insert(fd);
  }

  void unwatch(int fd) override {
    checked(::epoll_ctl(list_.get(), EPOLL_CTL_DEL, fd, nullptr), "epoll_ctl");
    watched_.erase(fd);
  }

  std::vector<Event> wait(int timeout_ms) override {
    std::vector<epoll_event> news(watched_.size() + 1);
    const int count =
        ::epoll_wait(list_.get(), news.data(), static_cast<int>(news.size()), timeout_ms);
    if (count < 0 && errno == EINTR) return wait(0);
    news.resize(checked(count, "epoll_wait"));
    std::vector<Event> events;
    events.reserve(news.size());
    for (const epoll_event& each : news) {
      events.push_back({each.data.fd, each.events != EPOLLOUT, each.events != EPOLLIN});
    }
    return events;
  }

 private:
  net::Descriptor list_{checked(::epoll_create1(EPOLL_CLOEXEC), "epoll_create1")};
  std::set<int> watched_;
};

#else
#include <sys/event.h>

class MyPoller final : public Poller {  // With kqueue.
 public:
  void watch(int fd, Interest interest) override {
    set_filter(fd, EVFILT_READ, interest != Interest::write);
    set_filter(fd, EVFILT_WRITE, interest != Interest::read);
  }

  void unwatch(int fd) override {
    set_filter(fd, EVFILT_READ, false);
    set_filter(fd, EVFILT_WRITE, false);
  }

  std::vector<Event> wait(int timeout_ms) override {
    std::vector<struct kevent> news(filters_.size() + 1);  // With no room, it would not sleep.
    const timespec limit{timeout_ms / 1000, timeout_ms % 1000 * 1'000'000L};
    const int count = ::kevent(list_.get(), nullptr, 0, news.data(), static_cast<int>(news.size()),
                               timeout_ms < 0 ? nullptr : &limit);
    if (count < 0 && errno == EINTR) return wait(0);
    news.resize(checked(count, "kevent"));
    std::map<int, Event> by_fd;  // One that is ready for both has been reported twice.
    for (const struct kevent& each : news) {
      Event& event = by_fd[static_cast<int>(each.ident)];
      if (each.filter == EVFILT_READ) event.can_read = true;
      if (each.filter == EVFILT_WRITE) event.can_write = true;
    }
    std::vector<Event> events;
    events.reserve(by_fd.size());
    for (const auto& [fd, event] : by_fd) events.push_back({fd, event.can_read, event.can_write});
    return events;
  }

 private:
  void set_filter(int fd, int filter, bool is_wanted) {
    if (filters_.contains({fd, filter}) == is_wanted) return;
    struct kevent change {};
    EV_SET(&change, fd, filter, is_wanted ? EV_ADD : EV_DELETE, 0, 0, nullptr);
    checked(::kevent(list_.get(), &change, 1, nullptr, 0, nullptr), "kevent");
    if (!filters_.erase({fd, filter})) filters_.insert({fd, filter});
  }

  net::Descriptor list_{checked(::kqueue(), "kqueue")};
  std::set<std::pair<int, int> > filters_;
};

#endif

std::unique_ptr<Poller> make_my_poller() {
  return std::make_unique<MyPoller>();
}
