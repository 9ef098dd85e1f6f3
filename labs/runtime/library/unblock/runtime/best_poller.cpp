// A system has the header of epoll, or of kqueue, or of neither.
#include "best_poller.hpp"

#if __has_include(<sys/epoll.h>)
#include "epoll_poller.hpp"
#elif __has_include(<sys/event.h>)
#include "kqueue_poller.hpp"
#else
#include "poll_poller.hpp"
#endif

std::unique_ptr<Poller> unblock::best_poller() {
#if __has_include(<sys/epoll.h>)
  return std::make_unique<EpollPoller>();
#elif __has_include(<sys/event.h>)
  return std::make_unique<KqueuePoller>();
#else
  return std::make_unique<PollPoller>();
#endif
}
