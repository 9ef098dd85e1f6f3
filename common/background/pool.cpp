// A queue under a lock, which the threads own jointly with the pool.
#include "background/pool.hpp"

#include <condition_variable>
#include <mutex>
#include <queue>
#include <thread>

namespace background {

struct Pool::State {
  void work() {
    std::unique_lock lock{mutex};
    while (true) {
      changed.wait(lock, [this] { return is_closed || !jobs.empty(); });
      if (is_closed) return;
      std::function<void()> job = std::move(jobs.front());
      jobs.pop();
      lock.unlock();
      job();
      job = nullptr;
      lock.lock();
      --unfinished;
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::queue<std::function<void()>> jobs;
  std::size_t unfinished = 0;
  std::size_t threads = 0;
  std::size_t max_threads = 0;
  bool is_closed = false;
};

Pool::Pool(std::size_t max_threads) : state_{std::make_shared<State>()} {
  state_->max_threads = max_threads;
}

Pool::~Pool() {
  const std::lock_guard lock{state_->mutex};
  state_->is_closed = true;
  state_->changed.notify_all();
}

void Pool::post(std::function<void()> job) {
  const std::lock_guard lock{state_->mutex};
  state_->jobs.push(std::move(job));
  if (++state_->unfinished > state_->threads && state_->threads < state_->max_threads) {
    std::thread{[state = state_] { state->work(); }}.detach();
    ++state_->threads;
  }
  state_->changed.notify_one();
}

}  // namespace background
