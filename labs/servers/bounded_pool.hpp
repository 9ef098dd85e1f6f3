// The runtime's pool of threads, with a limit on how much work may wait for it.
#pragma once

#include "shared/tasks.hpp"

class BoundedPool {
 public:
  BoundedPool(Reactor& reactor, std::size_t threads, std::size_t max_queued)
      : threads_{reactor, threads}, room_{threads + max_queued} {}

  // As ThreadPool::run, but throws at once if the queue is full.
  template <class Work>
  Task<std::invoke_result_t<Work&>> run(Context context, Work work) {
    if (!room_.try_acquire()) throw std::runtime_error{"the queue is full"};
    const AtExit leave{[this] { room_.release(); }};
    co_return co_await threads_.run(context, std::ref(work));
  }

 private:
  ThreadPool threads_;
  Semaphore room_;
};
