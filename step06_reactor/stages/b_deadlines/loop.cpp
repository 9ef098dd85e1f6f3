// First in, first out. With nothing in the queue, sleep.
#include "loop.hpp"

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <system_error>

#include "trace/callbacks.hpp"
#include "trace/trace.hpp"

void Loop::add(Task task) {
  trace::queued(task);
  tasks_.push(std::move(task));
}

void Loop::watch(int fd, Interest interest, Task task) {
  trace::watched(task, fd, interest == Interest::read, interest == Interest::write);
  watches_[fd] = {interest, std::move(task)};
}

void Loop::unwatch(int fd) {
  trace::unwatched(fd);
  watches_.erase(fd);
}

TimerId Loop::after(Clock::duration delay, Task task) {
  trace::timed(task, delay, false);
  const TimerId id{Clock::now() + delay, ++timers_set_};
  timers_[id] = std::move(task);
  return id;
}

void Loop::run() {
  run_queue();
  while (!watches_.empty() || !timers_.empty()) {
    for (const int fd : wait()) run_watch(fd);
    run_timers();
    run_queue();
  }
}

void Loop::run_queue() {
  while (!tasks_.empty()) {
    // Out of the queue before it runs, since it may add to the queue, or throw.
    const Task task = std::move(tasks_.front());
    tasks_.pop();
    task();
  }
}

// Sleeps until at least one descriptor is ready or a timer is due, and says which are ready.
std::vector<int> Loop::wait() {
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

int Loop::time_to_sleep() const {
  if (timers_.empty()) return -1;  // No limit.
  const auto [deadline, serial] = timers_.begin()->first;
  // Rounded down, 0.9 ms would be no sleep at all, and the loop would spin until the deadline.
  const auto wait = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  return static_cast<int>(std::clamp<std::int64_t>(wait.count(), 0, INT_MAX));
}

void Loop::run_watch(int fd) {
  const auto found = watches_.find(fd);
  if (found == watches_.end()) return;   // An earlier task has unwatched it.
  const Task task = found->second.task;  // A copy, since it may unwatch itself.
  task();
}

void Loop::run_timers() {
  // The clock is read once, or a timer that sets itself again could keep this going for ever.
  const TimerId last_due{Clock::now(), timers_set_};
  while (!timers_.empty() && timers_.begin()->first <= last_due) {
    const Task task = std::move(timers_.begin()->second);
    timers_.erase(timers_.begin());
    task();
  }
}
