// A thread with a small stack. std::thread cannot choose one, and usually gets 8 MiB.
#pragma once

#include <pthread.h>

#include <functional>
#include <future>

class Thread {
 public:
  // Throws std::system_error if the system has no room for another.
  explicit Thread(const std::function<void()>& work);
  Thread(const Thread&) = delete;
  ~Thread() { ::pthread_join(id_, nullptr); }

  // Ready when the work has ended, with whatever it threw.
  std::future<void>& outcome() { return outcome_; }

 private:
  std::packaged_task<void()> work_;
  std::future<void> outcome_ = work_.get_future();
  pthread_t id_{};
};
