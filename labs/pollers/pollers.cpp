// Linux has epoll. macOS and the BSDs have kqueue.
#include "pollers.hpp"

#include "poll_poller.hpp"
#include "select_poller.hpp"
#ifdef HAS_KQUEUE
#include "unblock/runtime/kqueue_poller.hpp"
#endif
#ifdef HAS_EPOLL
#include "unblock/runtime/epoll_poller.hpp"
#endif

std::vector<std::string> poller_names() {
  std::vector<std::string> names{"select", "poll"};
#ifdef HAS_KQUEUE
  names.emplace_back("kqueue");
#endif
#ifdef HAS_EPOLL
  names.emplace_back("epoll");
#endif
  return names;
}

std::unique_ptr<Poller> make_poller(const std::string& name) {
#ifdef HAS_KQUEUE
  if (name == "kqueue") return std::make_unique<unblock::KqueuePoller>();
#endif
#ifdef HAS_EPOLL
  if (name == "epoll") return std::make_unique<unblock::EpollPoller>();
#endif
  if (name == "select") return std::make_unique<SelectPoller>();
  return std::make_unique<PollPoller>();
}
