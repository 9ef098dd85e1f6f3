// Jobs go out through the background pool's queue, and come back through a list and a pipe.
#include "thread_pool.hpp"

#include "scope/at_exit.hpp"

struct ThreadPool::Job : std::suspend_always {
  void await_suspend(std::coroutine_handle<> task) { waiter = task; }

  Work work;
  std::exception_ptr error;
  std::atomic<bool> is_wanted = true;
  std::coroutine_handle<> waiter;
};

ThreadPool::ThreadPool(Reactor& reactor, std::size_t threads, std::size_t max_queued)
    : reactor_{reactor}, max_waiters_{threads + max_queued}, threads_{threads} {}

Task<> ThreadPool::run(Work work) {
  if (waiters_ == max_waiters_) throw QueueFull{};
  const auto job = std::make_shared<Job>();
  job->work = std::move(work);
  const auto ticket = threads_.post([this, job] { work_on(job); });
  if (++waiters_ == 1) {
    reactor_.watch(pipe_.reader.get(), Interest::read, [this] { on_jobs_done(); });
  }
  const AtExit leave{[&] {
    job->is_wanted = false;
    threads_.withdraw(ticket);
    if (--waiters_ == 0) reactor_.unwatch(pipe_.reader.get());
  }};
  Job& done = *job;
  co_await done;
  if (job->error) std::rethrow_exception(std::exchange(job->error, nullptr));
}

void ThreadPool::work_on(const std::shared_ptr<Job>& job) {
  try {
    job->work(job->is_wanted);
  } catch (...) {
    job->error = std::current_exception();
  }
  const std::lock_guard lock{mutex_};
  if (done_.empty()) pipe_.signal();
  done_.push_back(job);
}

void ThreadPool::on_jobs_done() {
  char byte = 0;
  if (::read(pipe_.reader.get(), &byte, 1) != 1) return;
  std::unique_lock lock{mutex_};
  const std::vector<std::shared_ptr<Job>> done = std::exchange(done_, {});
  lock.unlock();
  for (const std::shared_ptr<Job>& job : done) {
    if (job->is_wanted) job->waiter.resume();
  }
}
