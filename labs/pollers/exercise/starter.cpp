// A poller on epoll or kqueue. The task is in README.md.
#include <sys/types.h>
#include <unistd.h>
#if __has_include(<sys/epoll.h>)
#include <sys/epoll.h>
#else
#include <sys/event.h>
#endif

#include <cerrno>
#include <system_error>

#include "exercise/not_written_yet.hpp"
#include "task.hpp"

class MyPoller final : public Poller {
 public:
  void watch(int fd, Interest interest) override { not_written_yet(fd, interest); }
  void unwatch(int fd) override { not_written_yet(fd); }
  std::vector<Event> wait(int timeout_ms) override { not_written_yet(timeout_ms); }
};

std::unique_ptr<Poller> make_my_poller() {
  return std::make_unique<MyPoller>();
}
