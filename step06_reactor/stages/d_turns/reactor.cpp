// Adding and removing watches, timers and ticks, and then the turn that runs them.
#include "reactor.hpp"

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <system_error>
#include <utility>

#include "trace/callbacks.hpp"
#include "trace/trace.hpp"

using namespace std::chrono_literals;

static Callback take_first(std::queue<Callback>& queue) {
  Callback callback = std::move(queue.front());
  queue.pop();
  return callback;
}

void Reactor::future_tick(Callback callback) {
  trace::queued(callback);
  future_ticks_.push(std::move(callback));
}

void Reactor::next_tick(Callback callback) {
  trace::queued_ahead(callback);
  next_ticks_.push(std::move(callback));
}

void Reactor::watch(int fd, Interest interest, Callback callback) {
  Watch& watch = watches_[fd];
  const std::uint64_t made_in_turn = watch.callback ? watch.made_in_turn : turn_;
  trace::watched(callback, fd, interest != Interest::write, interest != Interest::read);
  const Watch replaced = std::move(watch);  // Destroyed only on return, as in unwatch().
  watch = {std::make_shared<Callback>(std::move(callback)), made_in_turn, interest};
}

void Reactor::unwatch(int fd) {
  trace::unwatched(fd);
  // Destroyed only on return, because the destructors of its captures may call the reactor.
  const auto removed = watches_.extract(fd);
}

TimerId Reactor::after(Delay wanted, Callback callback) {
  // Long enough not to be due in this turn, and short enough not to overflow the clock.
  const Delay bounded = std::clamp<Delay>(wanted, 1ns, std::chrono::years{100});
  const auto delay = std::chrono::ceil<Clock::duration>(bounded);
  trace::timed(callback, delay, false);
  const TimerId id{Clock::now() + delay, ++timers_set_};
  timers_[id] = std::move(callback);
  return id;
}

void Reactor::cancel(TimerId id) {
  const auto removed = timers_.extract(id);  // Destroyed only on return, as in unwatch().
}

void Reactor::run() {
  drain_next_ticks();
  while (has_work()) take_turn();
}

bool Reactor::has_work() const {
  return !watches_.empty() || !timers_.empty() || !future_ticks_.empty();
}

// Whatever is added during a turn waits for the next, so only next ticks can keep a turn going.
void Reactor::take_turn() {
  ++turn_;
  const std::size_t ticks = future_ticks_.size();
  const std::vector<int> ready = wait();
  const Clock::time_point woke_at = Clock::now();

  for (const int fd : ready) call_watch(fd);
  while (Callback timer = take_due_timer(woke_at)) call(std::move(timer));
  for (std::size_t i = 0; i < ticks; ++i) call(take_first(future_ticks_));
}

std::vector<int> Reactor::wait() {
  std::vector<pollfd> entries;
  for (const auto& [fd, watch] : watches_) {
    const short events = watch.interest == Interest::read ? POLLIN : POLLOUT;
    entries.push_back({.fd = fd, .events = events, .revents = 0});
  }
  int timeout_ms = time_to_sleep();
  const trace::Asleep asleep{"poll", timeout_ms};
  while (::poll(entries.data(), entries.size(), timeout_ms) < 0) {
    if (errno != EINTR && errno != EAGAIN) {
      throw std::system_error{errno, std::generic_category(), "poll"};
    }
    timeout_ms = 0;  // Ask again without sleeping. The next turn works out the time left.
  }
  std::vector<int> ready;
  for (const pollfd& entry : entries) {
    // Errors and hang-ups count as ready too. If we ignored them, poll would never sleep again.
    if (entry.revents != 0) ready.push_back(entry.fd);
  }
  return ready;
}

int Reactor::time_to_sleep() {
  if (!future_ticks_.empty()) return 0;
  if (timers_.empty()) return -1;  // No limit.
  const auto [deadline, serial] = timers_.begin()->first;
  // Rounded down, 0.9 ms would be no sleep at all, and the loop would spin until the deadline.
  const auto wait = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  return static_cast<int>(std::clamp<std::int64_t>(wait.count(), 0, INT_MAX));
}

// The callback of the nearest timer, if that is due; or an empty one.
Callback Reactor::take_due_timer(Clock::time_point now) {
  if (timers_.empty()) return {};
  const auto nearest = timers_.begin();
  const auto [deadline, serial] = nearest->first;
  if (deadline > now) return {};
  Callback callback = std::move(nearest->second);
  timers_.erase(nearest);
  return callback;
}

void Reactor::call_watch(int fd) {
  const auto found = watches_.find(fd);
  // Skip a watch made in this turn: the event may be for a closed socket that had its number.
  if (found == watches_.end() || found->second.made_in_turn == turn_) return;
  // A second owner keeps the callback alive, even if it removes itself.
  std::shared_ptr<Callback> callback = found->second.callback;
  (*callback)();
  callback.reset();
  drain_next_ticks();
}

void Reactor::call(Callback callback) {
  callback();
  callback = nullptr;  // Before the next ticks, since its captures' destructors may add to them.
  drain_next_ticks();
}

void Reactor::drain_next_ticks() {
  while (!next_ticks_.empty()) {
    const Callback tick = take_first(next_ticks_);
    tick();
  }
}
