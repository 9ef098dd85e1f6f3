// Your own loop, as far as stage 3.
#pragma once

#include <poll.h>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <map>
#include <queue>
#include <utility>
#include <vector>

#include "task.hpp"

using TimerId = std::uint64_t;

class Reactor {
 public:
  void future_tick(Callback callback) { future_ticks_.push(std::move(callback)); }
  void next_tick(Callback callback) { next_ticks_.push(std::move(callback)); }

  void watch(int fd, Interest interest, Callback callback) {
    watches_[fd] = {interest, std::move(callback)};
  }
  void unwatch(int fd) { watches_.erase(fd); }

  TimerId after(Clock::duration delay, Callback callback) {
    timers_[{Clock::now() + delay, ++last_id_}] = {std::move(callback)};
    return last_id_;
  }

  void run() {
    drain_next_ticks();
    while (has_work()) take_turn();
  }

 private:
  struct Watch {
    Interest interest;
    Callback callback;
  };
  struct Timer {
    Callback callback;
  };
  using Key = std::pair<Clock::time_point, TimerId>;

  static Callback take_first(std::queue<Callback>& queue) {
    Callback callback = std::move(queue.front());
    queue.pop();
    return callback;
  }

  bool has_work() const { return !future_ticks_.empty() || !watches_.empty() || !timers_.empty(); }

  void take_turn() {
    const std::size_t ticks = future_ticks_.size();
    const std::vector<int> ready = wait();
    const Clock::time_point now = Clock::now();
    for (const int fd : ready) call(watches_.at(fd).callback);
    while (!timers_.empty() && nearest_deadline() <= now) fire_nearest();
    for (std::size_t i = 0; i < ticks; ++i) call(take_first(future_ticks_));
  }

  std::vector<int> wait() {
    std::vector<pollfd> entries;
    for (const auto& [fd, watch] : watches_) {
      entries.push_back({.fd = fd, .events = 0, .revents = 0});
      if (watch.interest != Interest::write) entries.back().events |= POLLIN;
      if (watch.interest != Interest::read) entries.back().events |= POLLOUT;
    }
    ::poll(entries.data(), entries.size(), timeout_ms());
    std::vector<int> ready;
    for (const pollfd& entry : entries) {
      if ((entry.revents & entry.events) != 0) ready.push_back(entry.fd);
    }
    return ready;
  }

  int timeout_ms() const {
    if (!future_ticks_.empty()) return 0;
    if (timers_.empty()) return -1;
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(nearest_deadline() - Clock::now());
    return static_cast<int>(std::clamp<std::int64_t>(left.count(), 0, INT_MAX));
  }

  Clock::time_point nearest_deadline() const { return timers_.begin()->first.first; }

  void fire_nearest() {
    const auto node = timers_.extract(timers_.begin());
    call(node.mapped().callback);
  }

  void call(const Callback& callback) {
    callback();
    drain_next_ticks();
  }

  void drain_next_ticks() {
    while (!next_ticks_.empty()) take_first(next_ticks_)();
  }

  std::queue<Callback> future_ticks_;
  std::queue<Callback> next_ticks_;
  std::map<int, Watch> watches_;
  std::map<Key, Timer> timers_;
  TimerId last_id_ = 0;
};
