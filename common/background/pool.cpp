// A queue under a lock, which the threads own jointly with the pool.
#include "background/pool.hpp"

#include <pthread.h>

#include <condition_variable>
#include <deque>
#include <mutex>

#include "net/error.hpp"

namespace background {

namespace {

// Not a std::thread, whose stack is 8 MiB: hundreds of those would use up a limit on memory.
// Returns 0, or the error's number.
int start_detached(std::function<void()> work) {
  using Work = std::function<void()>;
  const auto run = [](void* its_work) -> void* {
    (*std::unique_ptr<Work>{static_cast<Work*>(its_work)})();
    return nullptr;
  };
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, std::size_t{256} << 10);
  ::pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t thread{};
  Work* const handed_over = std::make_unique<Work>(std::move(work)).release();
  const int error = ::pthread_create(&thread, &attributes, run, handed_over);
  if (error != 0) delete handed_over;
  ::pthread_attr_destroy(&attributes);
  return error;
}

}  // namespace

struct Pool::State {
  void work() {
    std::unique_lock lock{mutex};
    while (true) {
      changed.wait(lock, [this] { return is_closed || !jobs.empty(); });
      if (is_closed) return;
      std::function<void()> job = std::move(jobs.front());
      jobs.pop_front();
      ++running;
      lock.unlock();
      job();
      job = nullptr;
      lock.lock();
      --running;
      if (is_closed) changed.notify_all();
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::function<void()>> jobs;
  std::size_t running = 0;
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
  const bool has_idle_thread = state_->running + state_->jobs.size() < state_->threads;
  if (!has_idle_thread && state_->threads < state_->max_threads) {
    const int error = start_detached([state = state_] { state->work(); });
    if (error == 0) ++state_->threads;
    if (state_->threads == 0) throw net::connection_error("pthread_create", error);
  }
  state_->jobs.push_back(std::move(job));
  state_->changed.notify_one();
}

void Pool::finish() {
  std::unique_lock lock{state_->mutex};
  state_->is_closed = true;
  state_->changed.wait(lock, [this] { return state_->running == 0; });
}

}  // namespace background
