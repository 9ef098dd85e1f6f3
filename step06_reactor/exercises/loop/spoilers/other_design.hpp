// Another right loop, as unlike the first as may be. It keeps its pollfd array, and serves it from
// the back. Its timers are in a heap, where cancelled ones stay until they reach the top. It skips
// poll when that would have nothing to do, and a repeating timer keeps to its beat. When poll is
// interrupted, it looks again without sleeping.
#pragma once

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <deque>
#include <memory>
#include <queue>
#include <system_error>
#include <unordered_map>
#include <utility>
#include <vector>

#include "task.hpp"

struct TimerId {
  long serial = 0;
};

class Reactor {
 public:
  void future_tick(Callback callback) { future_.emplace_back(turn_, std::move(callback)); }
  void next_tick(Callback callback) { next_.push_back(std::move(callback)); }

  void watch(int fd, Interest interest, Callback callback) {
    if (!callbacks_.contains(fd)) entries_.push_back({fd, 0, 0});
    find(fd)->events = static_cast<short>((interest == Interest::write ? 0 : POLLIN) |
                                          (interest == Interest::read ? 0 : POLLOUT));
    callbacks_[fd].swap(callback);
  }
  void unwatch(int fd) {
    const auto removed = callbacks_.extract(fd);
    if (removed) *find(fd) = {-1, 0, 0};
  }

  TimerId after(Clock::duration delay, Callback callback) {
    return set(delay, false, std::move(callback));
  }
  TimerId every(Clock::duration delay, Callback callback) {
    return set(delay, true, std::move(callback));
  }
  void cancel(const TimerId& id) { const auto removed = timers_.extract(id.serial); }

  void stop() { is_running_ = false; }
  void run() {
    is_running_ = true;
    call([] {});
    while (is_running_ && !(callbacks_.empty() && timers_.empty() && future_.empty())) {
      ++turn_;
      wait();
      const Clock::time_point now = Clock::now();
      serve_descriptors();
      serve_timers(now);
      while (!future_.empty() && future_.front().first < turn_) {
        const Callback tick = std::move(future_.front().second);
        future_.pop_front();
        call(tick);
      }
    }
  }

 private:
  struct Timer {
    Callback callback;
    Clock::duration delay;
    bool repeats;
  };
  using Due = std::pair<Clock::time_point, long>;

  std::vector<pollfd>::iterator find(int fd) {
    return std::find_if(entries_.begin(), entries_.end(),
                        [=](pollfd each) { return each.fd == fd; });
  }

  TimerId set(Clock::duration delay, bool repeats, Callback callback) {
    delay = std::clamp<Clock::duration>(delay, {}, std::chrono::years{10});
    timers_[++serial_] = {std::move(callback), delay, repeats};
    heap_.emplace(Clock::now() + delay, serial_);
    return {serial_};
  }

  void wait() {
    std::erase_if(entries_, [](pollfd each) { return each.fd < 0; });
    int timeout = future_.empty() ? -1 : 0;
    if (timeout != 0 && !heap_.empty()) {
      const auto left = (heap_.top().first - Clock::now()) / std::chrono::milliseconds{1};
      timeout = static_cast<int>(std::clamp<long long>(left + 1, 0, 86'400'000));
    }
    if (timeout == 0 && entries_.empty()) return;
    for (; ::poll(entries_.data(), entries_.size(), timeout) < 0; timeout = 0) {
      if (errno != EINTR && errno != EAGAIN)
        throw std::system_error{errno, std::generic_category()};
    }
  }

  void serve_descriptors() {
    for (std::size_t i = entries_.size(); i-- > 0;) {
      const pollfd entry = entries_[i];
      if ((entry.revents & (entry.events | POLLHUP | POLLERR | POLLNVAL)) == 0) continue;
      call(Callback{callbacks_.at(entry.fd)});
    }
  }

  void serve_timers(Clock::time_point now) {
    while (!heap_.empty() && heap_.top().first < now) {
      const auto [deadline, serial] = heap_.top();
      heap_.pop();
      if (!timers_.contains(serial)) continue;
      const Timer timer = timers_.at(serial);
      const Clock::time_point on_the_beat = deadline + timer.delay;
      if (timer.repeats) heap_.emplace(on_the_beat > now ? on_the_beat : now + timer.delay, serial);
      if (!timer.repeats) timers_.erase(serial);
      call(timer.callback);
    }
  }

  void call(const Callback& callback) {
    callback();
    while (!next_.empty()) {
      const Callback tick = std::move(next_.front());
      next_.pop_front();
      tick();
    }
  }

  std::deque<std::pair<long, Callback>> future_;  // Each with the turn in which it was queued.
  std::deque<Callback> next_;
  std::vector<pollfd> entries_;
  std::unordered_map<int, Callback> callbacks_;
  std::priority_queue<Due, std::vector<Due>, std::greater<>> heap_;
  std::unordered_map<long, Timer> timers_;
  long serial_ = 0;
  long turn_ = 0;
  bool is_running_ = false;
};
