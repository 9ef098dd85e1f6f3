// Your own loop, whole.
#pragma once

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdint>
#include <map>
#include <memory>
#include <queue>
#include <system_error>
#include <utility>
#include <vector>

#include "task.hpp"

using TimerId = std::uint64_t;

class Reactor {
 public:
  void future_tick(Callback callback) { future_ticks_.push(std::move(callback)); }
  void next_tick(Callback callback) { next_ticks_.push(std::move(callback)); }

  void watch(int fd, Interest interest, Callback callback) {
    Watch& watch = watches_[fd];
    if (!watch.callback) watch.made_in_turn = turn_;
    watch.interest = interest;
    const Shared replaced = std::exchange(watch.callback, share(std::move(callback)));
  }
  void unwatch(int fd) { const auto removed = watches_.extract(fd); }

  TimerId after(Clock::duration delay, Callback callback) {
    return set(++last_id_, {share(std::move(callback)), delay, false});
  }
  TimerId every(Clock::duration interval, Callback callback) {
    return set(++last_id_, {share(std::move(callback)), interval, true});
  }
  void cancel(TimerId id) {
    const auto known = deadlines_.extract(id);
    if (!known) return;
    const auto removed = timers_.extract({known.mapped(), id});
  }

  void run() {
    is_stopped_ = false;
    drain_next_ticks();
    while (!is_stopped_ && has_work()) take_turn();
  }
  void stop() { is_stopped_ = true; }

 private:
  using Shared = std::shared_ptr<Callback>;
  struct Watch {
    Interest interest = Interest::read;
    Shared callback;
    std::uint64_t made_in_turn = 0;
  };
  struct Timer {
    Shared callback;
    Clock::duration delay;
    bool repeats;
  };
  using Key = std::pair<Clock::time_point, TimerId>;

  static Shared share(Callback callback) { return std::make_shared<Callback>(std::move(callback)); }

  static Callback take_first(std::queue<Callback>& queue) {
    Callback callback = std::move(queue.front());
    queue.pop();
    return callback;
  }

  bool has_work() const { return !future_ticks_.empty() || !watches_.empty() || !timers_.empty(); }

  void take_turn() {
    ++turn_;
    const std::size_t ticks = future_ticks_.size();
    const std::vector<int> ready = wait();
    const Clock::time_point now = Clock::now();
    for (const int fd : ready) call_watch(fd);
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
    if (::poll(entries.data(), entries.size(), timeout_ms()) < 0) {
      if (errno == EINTR) return {};
      throw std::system_error{errno, std::generic_category(), "poll"};
    }
    std::vector<int> ready;
    for (const pollfd& entry : entries) {
      if (entry.revents != 0) ready.push_back(entry.fd);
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

  TimerId set(TimerId id, Timer timer) {
    const Clock::duration longest = std::chrono::years{100};
    deadlines_[id] = Clock::now() + std::clamp(timer.delay, Clock::duration{1}, longest);
    timers_[{deadlines_[id], id}] = std::move(timer);
    return id;
  }

  void fire_nearest() {
    const auto node = timers_.extract(timers_.begin());
    const TimerId id = node.key().second;
    deadlines_.erase(id);
    if (node.mapped().repeats) set(id, node.mapped());
    call(*node.mapped().callback);
  }

  void call_watch(int fd) {
    const auto found = watches_.find(fd);
    if (found == watches_.end() || found->second.made_in_turn == turn_) return;
    const Shared callback = found->second.callback;
    call(*callback);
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
  std::map<TimerId, Clock::time_point> deadlines_;
  TimerId last_id_ = 0;
  std::uint64_t turn_ = 0;
  bool is_stopped_ = false;
};
