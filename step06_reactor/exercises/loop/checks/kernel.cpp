// Nothing here judges a loop: that is the referee's job.
#include "checks/kernel.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

#include "exercise/trial.hpp"

using namespace std::chrono_literals;

namespace mine {

static thread_local Kernel* pretend = nullptr;

Kernel* Kernel::current() {
  return pretend;
}

Kernel::Kernel(Poll on_poll, OtherWait on_other_wait)
    : on_poll_{std::move(on_poll)}, on_other_wait_{std::move(on_other_wait)} {
  pretend = this;
}

Kernel::~Kernel() {
  pretend = nullptr;
}

Clock::time_point Kernel::read_clock() {
  was_clock_read_ = true;
  if (++readings_ > 100'000) {
    check::fail_and_say_where(
        "The loop has read the clock 100,000 times in a row. It is spinning until a time\n"
        "comes, when it should sleep in poll.");
  }
  return now_;
}

void Kernel::spend(Clock::duration time) {
  now_ += time;
  readings_ = 0;
  for (; !to_come_.empty() && to_come_.begin()->first <= now_; to_come_.erase(to_come_.begin())) {
    const auto [fd, events] = to_come_.begin()->second;
    states_[fd] = events;
  }
}

void Kernel::set(int fd, int events, Clock::duration delay) {
  to_come_.insert({now_ + delay, {fd, events}});
  spend({});
}

void Kernel::signal(Clock::duration delay) {
  set(a_signal, 0, delay);
}

int Kernel::events_of(const pollfd& entry) {
  return entry.fd < 0 ? 0 : states_[entry.fd] & (entry.events | POLLHUP | POLLERR | POLLNVAL);
}

int Kernel::answer(std::span<pollfd> entries, int timeout_ms) {
  spend(1us);
  const auto is_ready = [this](const pollfd& entry) { return events_of(entry) != 0; };
  const auto limit = timeout_ms < 0 ? Clock::time_point::max() : now_ + timeout_ms * 1ms;
  while (next_error_ == 0 && now_ < limit &&
         std::none_of(entries.begin(), entries.end(), is_ready)) {
    if (to_come_.empty() && timeout_ms < 0) check::fail("Nothing will ever end that sleep.");
    const bool wakes = !to_come_.empty() && to_come_.begin()->first <= limit;
    if (wakes && to_come_.begin()->second.first == a_signal) next_error_ = EINTR;
    spend((wakes ? to_come_.begin()->first : limit) - now_);
  }
  if (next_error_ != 0) {  // As on macOS, a failure leaves the last call's revents where they are.
    errno = std::exchange(next_error_, 0);
    return -1;
  }
  for (pollfd& entry : entries) entry.revents = static_cast<short>(events_of(entry));
  return static_cast<int>(std::count_if(entries.begin(), entries.end(), is_ready));
}

}  // namespace mine
