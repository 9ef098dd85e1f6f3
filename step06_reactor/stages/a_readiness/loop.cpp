// First in, first out. With nothing in the queue, sleep.
#include "loop.hpp"

#include <poll.h>

#include <cerrno>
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

void Loop::run() {
  run_queue();
  while (!watches_.empty()) {
    for (const int fd : wait()) run_watch(fd);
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

// Sleeps until at least one descriptor is ready, and says which are.
std::vector<int> Loop::wait() {
  std::vector<pollfd> entries;
  for (const auto& [fd, watch] : watches_) {
    const short events = watch.interest == Interest::read ? POLLIN : POLLOUT;
    entries.push_back({.fd = fd, .events = events, .revents = 0});
  }
  const int timeout_ms = -1;  // No limit.
  const trace::Asleep asleep{"poll", timeout_ms};
  while (::poll(entries.data(), entries.size(), timeout_ms) < 0) {
    if (errno != EINTR && errno != EAGAIN) {
      throw std::system_error{errno, std::generic_category(), "poll"};
    }
  }
  std::vector<int> ready;
  for (const pollfd& entry : entries) {
    // Errors and hang-ups count as ready too. If we ignored them, poll would never sleep again.
    if (entry.revents != 0) ready.push_back(entry.fd);
  }
  return ready;
}

void Loop::run_watch(int fd) {
  const auto found = watches_.find(fd);
  if (found == watches_.end()) return;   // An earlier task has unwatched it.
  const Task task = found->second.task;  // A copy, since it may unwatch itself.
  task();
}
