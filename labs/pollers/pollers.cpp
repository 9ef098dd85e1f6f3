// Only Linux has epoll.
#include "pollers.hpp"

#include "poll_poller.hpp"
#include "select_poller.hpp"
#ifdef HAS_EPOLL
#include "epoll_poller.hpp"
#endif

std::vector<std::string> poller_names() {
#ifdef HAS_EPOLL
  return {"select", "poll", "epoll"};
#else
  return {"select", "poll"};
#endif
}

std::unique_ptr<Poller> make_poller(const std::string& name) {
#ifdef HAS_EPOLL
  if (name == "epoll") return std::make_unique<EpollPoller>();
#endif
  if (name == "select") return std::make_unique<SelectPoller>();
  return std::make_unique<PollPoller>();
}
