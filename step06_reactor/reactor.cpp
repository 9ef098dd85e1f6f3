// A turn of the loop, and the ways to ask for a place in one.
#include "reactor.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "trace/callbacks.hpp"

using namespace std::chrono_literals;

static Callback take_first(std::queue<Callback>& queue) {
  Callback callback = std::move(queue.front());
  queue.pop();
  return callback;
}

void Reactor::run() {
  is_stopped_ = false;
  drain_next_ticks();
  while (!is_stopped_ && (watch_count_ > 0 || timers_.next_deadline() || !future_ticks_.empty())) {
    take_turn();
  }
}

// Whatever is added during a turn waits for the next, so only next ticks can keep a turn going.
void Reactor::take_turn() {
  ++turn_;
  const std::size_t ticks = future_ticks_.size();
  const std::vector<int> ready = wait();
  const Clock::time_point now = read_clock();

  for (const int fd : ready) call_watch(fd);
  while (const Callback timer = timers_.take_due(now)) call(timer);
  for (std::size_t i = 0; i < ticks; ++i) call(take_first(future_ticks_));
}

std::vector<int> Reactor::wait() {
  const int timeout = poll_timeout(!future_ticks_.empty(), timers_.next_deadline(), read_clock());
  const trace::Asleep asleep{"poll", timeout};
  return poller_->wait(timeout);
}

// Only timers need the time, and reading it is a fifth of the cost of a turn.
Clock::time_point Reactor::read_clock() const {
  return timers_.next_deadline() ? Clock::now() : Clock::time_point{};
}

void Reactor::call_watch(int fd) {
  // A copy, which keeps the callback alive even if it unwatches itself.
  const Watch watch = watches_[fd];
  // A watch made in this turn may be of a new socket with an old one's number.
  if (watch.callback && watch.made_in_turn != turn_) call(*watch.callback);
}

void Reactor::call(const Callback& callback) {
  callback();
  drain_next_ticks();
}

void Reactor::drain_next_ticks() {
  while (!next_ticks_.empty()) take_first(next_ticks_)();
}

void Reactor::watch(int fd, Interest interest, Callback callback) {
  assert(fd >= 0);
  trace::watched(callback, fd, interest != Interest::write, interest != Interest::read);
  poller_->watch(fd, interest);
  if (fd >= std::ssize(watches_)) watches_.resize(fd + 1);
  const Watch replaced =
      std::exchange(watches_[fd], {std::make_shared<Callback>(std::move(callback)), turn_});
  if (!replaced.callback) ++watch_count_;
}

void Reactor::unwatch(int fd) {
  if (fd < 0 || fd >= std::ssize(watches_) || !watches_[fd].callback) return;
  poller_->unwatch(fd);
  --watch_count_;
  watches_[fd] = {};
}

TimerId Reactor::after(Clock::duration delay, Callback callback) {
  return set_timer(delay, false, std::move(callback));
}

TimerId Reactor::every(Clock::duration interval, Callback callback) {
  return set_timer(interval, true, std::move(callback));
}

TimerId Reactor::set_timer(Clock::duration delay, bool repeats, Callback callback) {
  // Long enough not to be due in this turn, and short enough not to overflow the clock.
  delay = std::clamp<Clock::duration>(delay, 1ns, std::chrono::years{100});
  trace::timed(callback, delay, repeats);
  return timers_.add(Clock::now() + delay, std::move(callback), repeats ? delay : 0ns);
}

void Reactor::future_tick(Callback callback) {
  trace::queued(callback);
  future_ticks_.push(std::move(callback));
}

void Reactor::next_tick(Callback callback) {
  trace::queued_ahead(callback);
  next_ticks_.push(std::move(callback));
}
