// Work that would stop the loop, done on a few other threads, with a queue of limited length.
#pragma once

#include <atomic>
#include <mutex>
#include <stdexcept>
#include <vector>

#include "background/pool.hpp"
#include "coroutines/task.hpp"
#include "net/pipe.hpp"
#include "reactor.hpp"

struct QueueFull : std::runtime_error {
  QueueFull() : std::runtime_error{"the queue is full"} {}
};

class ThreadPool {
 public:
  // It must own all that it uses. `is_wanted` turns false if nobody is waiting for it any more.
  using Work = std::function<void(const std::atomic<bool>& is_wanted)>;

  ThreadPool(Reactor& reactor, std::size_t threads, std::size_t max_queued);
  // Waits for the work that has begun.
  ~ThreadPool() { threads_.finish(); }

  // Throws QueueFull, or what the work throws. Destroying the task takes the work out of the queue.
  Task<> run(Work work);

 private:
  struct Job;

  void work_on(const std::shared_ptr<Job>& job);
  void on_jobs_done();

  Reactor& reactor_;
  std::size_t max_waiters_;
  std::size_t waiters_ = 0;
  net::Pipe pipe_;  // Holds one byte whenever done_ is not empty.
  background::Pool threads_;

  std::mutex mutex_;  // For done_.
  std::vector<std::shared_ptr<Job>> done_;
};
