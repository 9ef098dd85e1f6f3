// Adding and removing watches, timers and ticks, and then the turn that runs them.
#include "reactor.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "poll_poller.hpp"

using namespace std::chrono_literals;

// Only timers need the time, and reading the clock is a fifth of the cost of an empty turn.
static Clock::time_point time_for(const TimerHeap& timers) {
  return timers.empty() ? Clock::time_point{} : Clock::now();
}

static Callback take_first(std::queue<Callback>& queue) {
  Callback callback = std::move(queue.front());
  queue.pop();
  return callback;
}

Reactor::Reactor() : Reactor{std::make_unique<PollPoller>()} {}

// The destructors of a callback's captures may call the reactor, and even add callbacks.
Reactor::~Reactor() {
  while (has_work() || !next_ticks_.empty()) drop_callbacks();
}

// They are destroyed only on return, when the reactor's containers are empty and safe to use.
void Reactor::drop_callbacks() {
  const std::vector<Watch> watches = std::exchange(watches_, {});
  watch_count_ = 0;
  const TimerHeap timers = std::exchange(timers_, {});
  const std::queue<Callback> future_ticks = std::exchange(future_ticks_, {});
  const std::queue<Callback> next_ticks = std::exchange(next_ticks_, {});
}

void Reactor::future_tick(Callback callback) {
  if (observer_) observer_->on_future_tick(callback);
  future_ticks_.push(std::move(callback));
}

void Reactor::next_tick(Callback callback) {
  if (observer_) observer_->on_next_tick(callback);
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
  if (observer_) observer_->on_watch(callback, fd, interest);
  const Watch replaced = std::move(watch);  // Destroyed only on return, as in unwatch().
  watch = {std::make_shared<Callback>(std::move(callback)), made_in_turn, interest};
}

void Reactor::unwatch(int fd) {
  if (fd < 0 || fd >= std::ssize(watches_) || !watches_[fd].callback) return;
  poller_->unwatch(fd);
  --watch_count_;
  if (observer_) observer_->on_unwatch(fd);
  // Destroyed only on return, because the destructors of its captures may call the reactor.
  const Watch removed = std::exchange(watches_[fd], {});
}

TimerId Reactor::set_timer(Delay wanted, bool repeats, Callback& callback) {
  // Long enough not to be due in this turn, and short enough not to overflow the clock.
  const Delay bounded = std::clamp<Delay>(wanted, 1ns, std::chrono::years{100});
  const auto delay = std::chrono::ceil<Clock::duration>(bounded);
  if (observer_) observer_->on_timer(callback, delay, repeats);
  return timers_.add(Clock::now() + delay, std::move(callback), repeats ? delay : 0ns);
}

void Reactor::run() {
  if (is_running_) throw std::logic_error{"a callback called Reactor::run"};
  is_running_ = true;
  is_stopped_ = false;
  try {
    drain_next_ticks();
    while (!is_stopped_ && has_work()) take_turn();
  } catch (...) {
    is_running_ = false;
    throw;
  }
  is_running_ = false;
}

bool Reactor::has_work() const {
  return watch_count_ > 0 || !timers_.empty() || !future_ticks_.empty();
}

// Whatever is added during a turn waits for the next, so only next ticks can keep a turn going.
void Reactor::take_turn() {
  ++turn_;
  const std::size_t ticks = future_ticks_.size();
  const std::vector<Poller::Event> events = wait();
  const Clock::time_point woke_at = time_for(timers_);

  for (const Poller::Event& event : events) call_watch(event.fd);
  while (Callback timer = timers_.take_due(woke_at)) call(std::move(timer));
  for (std::size_t i = 0; i < ticks; ++i) call(take_first(future_ticks_));
}

std::vector<Poller::Event> Reactor::wait() {
  const bool has_queued_work = !future_ticks_.empty();
  const int timeout_ms = poll_timeout(has_queued_work, timers_.next_deadline(), time_for(timers_));
  if (observer_) observer_->before_wait(timeout_ms);
  std::vector<Poller::Event> events = poller_->wait(timeout_ms);
  if (observer_) observer_->after_wait();
  return events;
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
