// Calls that can only block, made on a few other threads while the loop goes on.
#pragma once

#include <unistd.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "net/pipe.hpp"
#include "semaphore.hpp"

namespace unblock {

// A thread is started when there is work for it, and stays until the pool goes. The pool must
// outlive its tasks.
class ThreadPool {
 public:
  ThreadPool(Reactor& reactor, std::size_t max_threads)
      : reactor_{reactor}, free_threads_{max_threads, "a free thread of the pool"} {
    if (max_threads == 0) throw std::invalid_argument{"a pool needs at least one thread"};
  }
  ~ThreadPool() {
    {
      const std::lock_guard lock{mutex_};
      is_closing_ = true;
    }
    has_work_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  // Gives what `work` returns or throws. Once it has a thread, it is waited for even after a stop
  // request, so it may borrow the caller's locals. It must not touch the loop.
  template <class Work>
  Task<std::invoke_result_t<Work&>> run(Context context, Work work) {
    co_await free_threads_.acquire(context);
    const AtExit release{[this] { free_threads_.release(); }};
    std::packaged_task<std::invoke_result_t<Work&>()> packaged{std::ref(work)};
    auto outcome = packaged.get_future();
    Call call{std::ref(packaged)};
    const AtExit withdraw{[&] { take_back(call); }};
    hand_over(call);
    co_await call.ended.wait(shield(context));
    co_return outcome.get();
  }

 private:
  struct Call {
    explicit Call(Callback its_work) : work{std::move(its_work)} {}

    Callback work;
    Condition ended{"a call on another thread"};
    bool is_running = false;
  };

  void hand_over(Call& call) {
    if (calls_++ == 0) reactor_.watch(pipe_.reader.get(), Interest::read, [this] { wake_ended(); });
    if (threads_.size() < calls_) add_thread();
    const std::lock_guard lock{mutex_};
    to_do_.push_back(&call);
    has_work_.notify_one();
  }

  // If the system has no more threads to give, the call waits for one of those that there are.
  void add_thread() try {
    threads_.emplace_back([this] { serve(); });
  } catch (const std::system_error&) {
    if (threads_.empty()) throw;
  }

  // This blocks only if the task is being destroyed while a thread has its locals.
  void take_back(Call& call) {
    std::unique_lock lock{mutex_};
    has_ended_.wait(lock, [&] { return !call.is_running; });
    std::erase(to_do_, &call);
    std::erase(ended_, &call);
    if (--calls_ == 0) reactor_.unwatch(pipe_.reader.get());
  }

  // What each thread does.
  void serve() {
    std::unique_lock lock{mutex_};
    while (true) {
      has_work_.wait(lock, [this] { return is_closing_ || !to_do_.empty(); });
      if (is_closing_) return;
      Call& call = *to_do_.front();
      to_do_.pop_front();
      call.is_running = true;
      lock.unlock();
      call.work();
      lock.lock();
      call.is_running = false;
      ended_.push_back(&call);
      has_ended_.notify_one();
      if (!std::exchange(pipe_has_byte_, true)) pipe_.signal();
    }
  }

  void wake_ended() {
    const std::lock_guard lock{mutex_};
    char byte = 0;
    if (pipe_has_byte_ && ::read(pipe_.reader.get(), &byte, 1) == 1) pipe_has_byte_ = false;
    for (Call* call : std::exchange(ended_, {})) call->ended.notify_one();
  }

  Reactor& reactor_;
  Semaphore free_threads_;
  std::size_t calls_ = 0;  // Those that have been handed over.
  std::vector<std::thread> threads_;
  net::Pipe pipe_;

  std::mutex mutex_;  // For all that follows, and each call's is_running.
  std::condition_variable has_work_;
  std::condition_variable has_ended_;
  std::deque<Call*> to_do_;
  std::vector<Call*> ended_;
  bool pipe_has_byte_ = false;
  bool is_closing_ = false;
};

inline constexpr std::size_t max_blocking_threads = 40;

// ThreadPool::run, on a pool that all of the reactor's tasks share.
template <class Work>
Task<std::invoke_result_t<Work&>> run_blocking(Context context, Work work) {
  context.throw_if_stopped();
  const std::shared_ptr<Scheduler> scheduler = Scheduler::of(context.reactor);
  if (!scheduler->pool) {
    scheduler->pool = std::make_shared<ThreadPool>(context.reactor, max_blocking_threads);
  }
  co_return co_await scheduler->pool->run(context, std::ref(work));
}

}  // namespace unblock
