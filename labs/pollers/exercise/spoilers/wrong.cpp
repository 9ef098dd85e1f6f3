// Wrong answers to the exercise "pollers", each with the complaint that it must get.
// They spoil the lab's own poller, so that they serve for epoll and for kqueue.
// - always_writes: before any byte has come
// - forgets_the_data: when one has a byte
// - says_both: when one has a byte
// - edge_triggered: still unread
// - is_only_poll: one descriptor of its own
// - polls_beside_the_list: does not show
// - never_closes: still open
// - always_adds: File exists
// - adds_to_the_interest: only reading is wanted again
// - reports_twice: ready for both
// - both_is_write: ready for both
// - always_reads: only writing is wanted
// - never_deletes: after unwatch
// - remembers_the_number: No such file
// - deaf_to_hang_up: reports a hang up
// - always_the_same_few: Of 300
// - never_sleeps: too soon
// - throws_at_a_signal: Interrupted
// - sleeps_on: 200 signals
// - blind_after_a_signal: came meanwhile
// - ignores_errors: said nothing
#include <sys/socket.h>

#include <cerrno>
#include <map>
#include <set>
#include <system_error>

#include "exercise/bug.hpp"
#include "pollers.hpp"
#include "task.hpp"

class MyPoller final : public Poller {
 public:
  ~MyPoller() override {
    if (bug("never_closes")) static const auto kept = std::move(real_);
  }

  void watch(int fd, Interest interest) override {
    if (bug("always_adds") && wanted_.contains(fd)) refuse(EEXIST);
    if (bug("remembers_the_number") && unwatched_.contains(fd)) refuse(ENOENT);
    if (bug("both_is_write") && interest != Interest::read) interest = Interest::write;
    if ((bug("always_writes") && interest == Interest::read) ||
        (bug("always_reads") && interest == Interest::write) ||
        (bug("adds_to_the_interest") && wanted_.contains(fd) && wanted_[fd] != interest)) {
      interest = Interest::read_or_write;
    }
    wanted_[fd] = interest;
    try {
      real_->watch(fd, interest);
    } catch (const std::system_error&) {
      if (!bug("ignores_errors")) throw;
    }
  }

  void unwatch(int fd) override {
    if (!bug("never_deletes")) real_->unwatch(fd);
    wanted_.erase(fd);
    unwatched_.insert(fd);
  }

  std::vector<Event> wait(int timeout_ms) override {
    errno = 0;
    std::vector<Event> events = real_->wait(bug("never_sleeps") ? 0 : timeout_ms);
    const bool was_interrupted = errno == EINTR;
    if (was_interrupted && bug("throws_at_a_signal")) refuse(EINTR);
    if (was_interrupted && bug("sleeps_on") && events.empty()) return wait(timeout_ms);
    if (was_interrupted && bug("blind_after_a_signal")) return {};
    if (bug("always_the_same_few")) std::erase_if(events, [](Event each) { return each.fd > 200; });
    std::vector<Event> spoiled;
    for (Event event : events) {
      char byte = 0;
      if (bug("edge_triggered") && !reported_.insert(event.fd).second) continue;
      if (bug("deaf_to_hang_up") && ::recv(event.fd, &byte, 1, MSG_PEEK | MSG_DONTWAIT) < 0 &&
          errno == ENOTSOCK) {
        continue;
      }
      if (bug("forgets_the_data")) event.fd = 0;
      if (bug("says_both")) event.can_read = event.can_write = true;
      if (bug("reports_twice") && event.can_read && event.can_write) {
        spoiled.push_back({event.fd, true, false});
        event.can_read = false;
      }
      spoiled.push_back(event);
    }
    return spoiled;
  }

 private:
  static void refuse(int error) { throw std::system_error{error, std::generic_category()}; }

  std::unique_ptr<Poller> unused_ = bug("polls_beside_the_list") ? make_poller() : nullptr;
  std::unique_ptr<Poller> real_ =
      unused_ || bug("is_only_poll") ? make_poller("poll") : make_poller();
  std::map<int, Interest> wanted_;
  std::set<int> unwatched_;
  std::set<int> reported_;
};

std::unique_ptr<Poller> make_my_poller() {
  return std::make_unique<MyPoller>();
}
