// Adding and removing watches, timers and ticks, and then the turn that runs them.
#include "reactor.hpp"

#include <algorithm>
#include <climits>
#include <stdexcept>
#include <utility>

#include "poll_poller.hpp"
#include "trace/callbacks.hpp"
#include "trace/trace.hpp"

using namespace std::chrono_literals;

static Callback take_first(std::queue<Callback>& queue) {
  Callback callback = std::move(queue.front());
  queue.pop();
  return callback;
}

Reactor::Reactor() : Reactor{std::make_unique<PollPoller>()} {}

void Reactor::future_tick(Callback callback) {
  trace::queued(callback);
  future_ticks_.push(std::move(callback));
}

void Reactor::next_tick(Callback callback) {
  trace::queued_ahead(callback);
  next_ticks_.push(std::move(callback));
}

void Reactor::watch(int fd, Interest interest, Callback callback) {
  if (fd < 0) throw std::invalid_argument{"a descriptor cannot be negative"};
  if (fd >= std::ssize(watches_)) watches_.resize(fd + 1);
  Watch& watch = watches_[fd];
  // The poller hears only of real changes, since under epoll each one is a system call.
  if (!watch.callback || interest != watch.interest) poller_->watch(fd, interest);
  if (!watch.callback) ++watch_count_;
  const std::uint64_t made_in_turn = watch.callback ? watch.made_in_turn : turn_;
  trace::watched(callback, fd, interest != Interest::write, interest != Interest::read);
  const Watch replaced = std::move(watch);  // Destroyed only on return, as in unwatch().
  watch = {std::make_shared<Callback>(std::move(callback)), made_in_turn, interest};
}

void Reactor::unwatch(int fd) {
  if (fd < 0 || fd >= std::ssize(watches_) || !watches_[fd].callback) return;
  poller_->unwatch(fd);
  --watch_count_;
  trace::unwatched(fd);
  // Destroyed only on return, because the destructors of its captures may call the reactor.
  const Watch removed = std::exchange(watches_[fd], {});
}

TimerId Reactor::set_timer(Delay wanted, bool repeats, Callback& callback) {
  // Long enough not to be due in this turn, and short enough not to overflow the clock.
  const Delay bounded = std::clamp<Delay>(wanted, 1ns, std::chrono::years{100});
  const auto delay = std::chrono::ceil<Clock::duration>(bounded);
  trace::timed(callback, delay, repeats);
  return timers_.add(Clock::now() + delay, std::move(callback), repeats ? delay : 0ns);
}

void Reactor::run() {
  drain_next_ticks();
  while (has_work()) take_turn();
}

bool Reactor::has_work() const {
  return watch_count_ > 0 || !timers_.empty() || !future_ticks_.empty();
}

// Whatever is added during a turn waits for the next, so only next ticks can keep a turn going.
void Reactor::take_turn() {
  ++turn_;
  const std::size_t ticks = future_ticks_.size();
  const std::vector<Poller::Event> events = wait();
  const Clock::time_point woke_at = Clock::now();

  for (const Poller::Event& event : events) call_watch(event.fd);
  while (Callback timer = timers_.take_due(woke_at)) call(std::move(timer));
  for (std::size_t i = 0; i < ticks; ++i) call(take_first(future_ticks_));
}

std::vector<Poller::Event> Reactor::wait() {
  const int timeout_ms = time_to_sleep();
  const trace::Asleep asleep{"poll", timeout_ms};
  return poller_->wait(timeout_ms);
}

int Reactor::time_to_sleep() {
  if (!future_ticks_.empty()) return 0;
  if (timers_.empty()) return -1;  // No limit.
  const Clock::time_point deadline = *timers_.next_deadline();
  // Rounded down, 0.9 ms would be no sleep at all, and the loop would spin until the deadline.
  const auto wait = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  return static_cast<int>(std::clamp<std::int64_t>(wait.count(), 0, INT_MAX));
}

void Reactor::call_watch(int fd) {
  const Watch& watch = watches_[fd];
  // Skip a watch made in this turn: the event may be for a closed socket that had its number.
  if (!watch.callback || watch.made_in_turn == turn_) return;
  // A second owner keeps the callback alive, even if it removes itself.
  std::shared_ptr<Callback> callback = watch.callback;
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
