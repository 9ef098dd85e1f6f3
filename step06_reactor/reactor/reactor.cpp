// Adding and removing watches, timers and ticks, and then the turn that runs them.
#include "reactor.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "poll_poller.hpp"

using namespace std::chrono_literals;

static Callback take_first(std::queue<Callback>& queue) {
  Callback callback = std::move(queue.front());
  queue.pop();
  return callback;
}

Reactor::Reactor() : Reactor{std::make_unique<PollPoller>()} {}

// The destructors of a callback's captures may call the reactor, so its containers must be valid.
Reactor::~Reactor() {
  while (has_work() || !next_ticks_.empty()) {
    const std::tuple leaving{watches_, std::exchange(timers_, {}), std::exchange(future_ticks_, {}),
                             std::exchange(next_ticks_, {})};
    for (Watch& watch : watches_) watch = {.channels = watch.channels};
    watch_count_ = 0;
  }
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
  Watch& watch = watch_of(fd);
  if (watch.channels > 0) throw std::logic_error{"a descriptor with a channel cannot be watched"};
  const std::uint64_t made_in_turn = watch.interest ? watch.reader.made_in_turn : turn_;
  tell_poller(fd, interest != Interest::write, interest != Interest::read);
  if (observer_) observer_->on_watch(callback, fd, interest);
  const Handler replaced = std::move(watch.reader);
  watch.reader = watch.writer = {std::make_shared<Callback>(std::move(callback)), made_in_turn};
}

void Reactor::unwatch(int fd) {
  if (fd < 0 || fd >= std::ssize(watches_) || watches_[fd].channels > 0) return;
  tell_poller(fd, false, false);
  // Destroyed only on return, because the destructors of its captures may call the reactor.
  const Watch removed = std::exchange(watches_[fd], {});
}

TimerId Reactor::set_timer(Delay wanted, bool repeats, Callback& callback) {
  // Long enough not to be due in this turn, and short enough not to overflow the clock.
  const auto delay =
      std::chrono::ceil<Clock::duration>(std::clamp<Delay>(wanted, 1ns, std::chrono::years{100}));
  if (observer_) observer_->on_timer(callback, delay, repeats);
  return timers_.add(Clock::now() + delay, std::move(callback), repeats ? delay : 0ns);
}

void Reactor::run() {
  if (std::exchange(is_running_, true)) throw std::logic_error{"a callback called Reactor::run"};
  is_stopped_ = false;
  try {
    drain_next_ticks();
    tell_poller_of_stops();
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
  const auto woke_at = timers_.empty() ? std::nullopt : std::optional{Clock::now()};

  for (const Poller::Event& event : events) dispatch(event);
  while (Callback timer = woke_at ? timers_.take_due(*woke_at) : nullptr) call(std::move(timer));
  for (std::size_t i = 0; i < ticks; ++i) call(take_first(future_ticks_));
  tell_poller_of_stops();
}

std::vector<Poller::Event> Reactor::wait() {
  int timeout_ms = future_ticks_.empty() ? -1 : 0;
  if (const auto deadline = timers_.next_deadline()) {  // Only timers need the clock.
    timeout_ms = poll_timeout(!future_ticks_.empty(), deadline, Clock::now());
  }
  if (observer_) observer_->before_wait(timeout_ms);
  std::vector<Poller::Event> events = poller_->wait(timeout_ms);
  if (observer_) observer_->after_wait();
  return events;
}

// The reader may change anything, so the writer is looked up only afterwards.
void Reactor::dispatch(Poller::Event event) {
  const Watch& watch = watches_[event.fd];
  if (watch.reader.callback == watch.writer.callback) return call_handler(watch.reader);
  if (event.can_read) call_handler(watch.reader);
  if (event.can_write) call_handler(watches_[event.fd].writer);
}

void Reactor::call_handler(const Handler& handler) {
  // Skip a watch made in this turn: the event may be for a closed socket that had its number.
  if (!handler.callback || handler.made_in_turn == turn_) return;
  // A second owner keeps the callback alive, even if it removes itself.
  (*std::shared_ptr{handler.callback})();
  drain_next_ticks();
}

// The callback is destroyed before the next ticks run, since its captures may add to them.
void Reactor::call(Callback callback) {
  std::exchange(callback, nullptr)();
  drain_next_ticks();
}

void Reactor::drain_next_ticks() {
  while (!next_ticks_.empty()) take_first(next_ticks_)();
}

Reactor::Watch& Reactor::watch_of(int fd) {
  if (fd < 0) throw std::invalid_argument{"a descriptor cannot be negative"};
  if (fd >= std::ssize(watches_)) watches_.resize(fd + 1);
  return watches_[fd];
}

// The poller hears only of real changes, since under epoll each one is a system call.
void Reactor::tell_poller(int fd, bool reads, bool writes) {
  std::optional<Interest> interest;
  if (reads) interest = Interest::read;
  if (writes) interest = reads ? Interest::read_or_write : Interest::write;
  std::optional<Interest>& told = watches_[fd].interest;
  if (interest == told) return;
  interest ? poller_->watch(fd, *interest) : poller_->unwatch(fd);
  if (!interest || !told) watch_count_ += interest ? 1 : -1;
  told = interest;
  if (observer_ && !interest) observer_->on_unwatch(fd);
}

void Reactor::tell_poller_of_stops() {
  for (; !stopped_.empty(); stopped_.pop_back()) {
    const int fd = stopped_.back();
    const auto& [reader, writer, told, channels] = watches_[fd];
    if (channels > 0) tell_poller(fd, reader.callback != nullptr, writer.callback != nullptr);
  }
}
