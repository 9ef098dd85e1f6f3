// kqueue has an entry, called a filter, for reading a descriptor, and another for writing it.
#include "kqueue_poller.hpp"

#include <cerrno>
#include <ctime>
#include <map>

#include "must.hpp"

namespace unblock {

KqueuePoller::KqueuePoller() : queue_{must(::kqueue(), "kqueue")} {}

void KqueuePoller::watch(int fd, Interest interest) {
  set_filter(fd, EVFILT_READ, interest != Interest::write);
  set_filter(fd, EVFILT_WRITE, interest != Interest::read);
}

void KqueuePoller::unwatch(int fd) {
  set_filter(fd, EVFILT_READ, false);
  set_filter(fd, EVFILT_WRITE, false);
}

// kevent() could take the changes along with the next wait. But then a refusal would come out of
// the reactor's run(), far from the watch() that caused it.
void KqueuePoller::set_filter(int fd, int filter, bool is_wanted) {
  if (filters_.contains({fd, filter}) == is_wanted) return;
  struct kevent change {};
  EV_SET(&change, fd, filter, is_wanted ? EV_ADD : EV_DELETE, 0, 0, nullptr);
  must(::kevent(queue_.get(), &change, 1, nullptr, 0, nullptr), "kevent");
  if (!filters_.erase({fd, filter})) filters_.insert({fd, filter});
}

std::vector<Poller::Event> KqueuePoller::wait(int timeout_ms) {
  news_.resize(filters_.size() + 1);  // With no room, kevent() would not sleep.
  const int room = static_cast<int>(news_.size());
  const timespec limit{timeout_ms / 1000, timeout_ms % 1000 * 1'000'000L};
  const int count =
      ::kevent(queue_.get(), nullptr, 0, news_.data(), room, timeout_ms < 0 ? nullptr : &limit);
  if (count < 0 && errno == EINTR) return wait(0);
  must(count, "kevent");
  // A descriptor that is ready for both has been reported twice.
  std::vector<Event> events;
  std::map<int, std::size_t> places;
  for (int i = 0; i < count; ++i) {
    const int fd = static_cast<int>(news_[i].ident);
    const auto [place, is_new] = places.try_emplace(fd, events.size());
    if (is_new) events.push_back({fd, false, false});
    Event& event = events[place->second];
    (news_[i].filter == EVFILT_READ ? event.can_read : event.can_write) = true;
  }
  return events;
}

}  // namespace unblock
