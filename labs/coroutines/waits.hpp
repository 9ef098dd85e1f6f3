// Waits for tasks that take no Context, as the labs on databases and on io_uring have. The only way
// to give up on one is to destroy it, so each awaitable takes back what it asked of the reactor.
#pragma once

#include <vector>

#include "cancellation/deadline.hpp"
#include "channel.hpp"
#include "run_task.hpp"

class Ready : public std::suspend_always {
 public:
  Ready(Reactor& reactor, int fd, Interest interest) : channel_{reactor, fd}, interest_{interest} {}

  void await_suspend(std::coroutine_handle<> task) {
    channel_.start(interest_, [task] { task.resume(); });
  }

 private:
  Channel channel_;
  Interest interest_;
};

class Sleep : public std::suspend_always {
 public:
  Sleep(Reactor& reactor, Clock::duration delay) : reactor_{reactor}, delay_{delay} {}
  Sleep(const Sleep&) = delete;
  ~Sleep() { reactor_.cancel(timer_); }

  void await_suspend(std::coroutine_handle<> task) {
    timer_ = reactor_.after(delay_, [task] { task.resume(); });
  }

 private:
  Reactor& reactor_;
  Clock::duration delay_;
  TimerId timer_;
};

inline Task<> sleep_for(Reactor& reactor, Clock::duration delay) {
  co_await Sleep{reactor, delay};
}

// On a stop request, destroys `task` and throws Stopped. So it is only for a task that has lent
// nothing to anyone, such as a wait for a socket or a timer.
template <class T>
Task<T> unless_stopped(Context context, Task<T> task) {
  context.throw_if_stopped();
  Condition ended;
  Task<T> work = followed_by(std::move(task), [&] { ended.notify_one(); });
  work.start();
  try {
    if (!work.is_done()) co_await ended.wait(context);
  } catch (const Stopped&) {
    if (!work.is_done()) throw;
  }
  co_return work.result();
}

// When the time is up, destroys `task` and throws a net::Error.
template <class T>
Task<T> with_timeout(Reactor& reactor, Clock::duration timeout, Task<T> task) {
  const auto work = [&](const Context& limited) {
    return unless_stopped(limited, std::move(task));
  };
  const Context context{reactor};
  co_return co_await with_deadline(context, timeout, work);
}

// Resumes when `work` is done, and leaves its result in it.
template <class T>
struct Done : Task<T>::Awaiter {
  explicit Done(Task<T>& work) : Task<T>::Awaiter{work} {}
  void await_resume() {}  // NOLINT(bugprone-derived-method-shadowing-base-method)
};

// Runs them all at once, and gives them back when all are done, each with its result or its error.
template <class T>
Task<std::vector<Task<T>>> when_all(std::vector<Task<T>> tasks) {
  for (Task<T>& task : tasks) task.start();
  for (Task<T>& task : tasks) co_await Done<T>{task};
  co_return std::move(tasks);
}
