// The tasks that are ready to run. One timer resumes them all, in the order in which they came.
#pragma once

#include <coroutine>
#include <cstdint>
#include <map>
#include <optional>

class RunQueue {
 public:
  using Ticket = std::uint64_t;

  Ticket add(Reactor& reactor, std::coroutine_handle<> task) {
    ready_.emplace(++last_ticket_, task);
    update_timer(reactor);
    return last_ticket_;
  }
  // Does nothing if that task has run.
  void cancel(Reactor& reactor, Ticket ticket) {
    if (ready_.erase(ticket) > 0) update_timer(reactor);
  }

 private:
  // A timer and not a tick, because it must go if the last ready task is destroyed.
  void update_timer(Reactor& reactor) {
    if (is_running_) return;
    if (!ready_.empty() && !timer_) {
      timer_ = reactor.after({}, [this, &reactor] { run(reactor); });
    } else if (ready_.empty() && timer_) {
      reactor.cancel(*timer_);
      timer_.reset();
    }
  }

  // The budget is for all who are ready now, and for a hundred whom they wake.
  void run(Reactor& reactor) {
    timer_.reset();
    is_running_ = true;
    for (std::size_t budget = ready_.size() + 100; budget > 0 && !ready_.empty(); --budget) {
      const std::coroutine_handle<> task = ready_.begin()->second;
      ready_.erase(ready_.begin());
      task.resume();
    }
    is_running_ = false;
    update_timer(reactor);
  }

  std::map<Ticket, std::coroutine_handle<>> ready_;
  Ticket last_ticket_ = 0;
  std::optional<TimerId> timer_;
  bool is_running_ = false;
};

inline thread_local RunQueue run_queue;  // A thread runs one loop at a time.

// Sends the task that awaits it to the back of the run queue.
class Yield : public std::suspend_always {
 public:
  explicit Yield(Reactor& reactor) : reactor_{reactor} {}
  Yield(const Yield&) = delete;
  ~Yield() { run_queue.cancel(reactor_, ticket_); }

  void await_suspend(std::coroutine_handle<> task) { ticket_ = run_queue.add(reactor_, task); }

 private:
  Reactor& reactor_;
  RunQueue::Ticket ticket_ = 0;
};
