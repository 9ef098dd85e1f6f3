// The run queue. The loop's callbacks only put tasks in it. It runs them in order, a batch at a
// time, and ends a batch when its budget is spent, so that sockets and timers get their turn.
#pragma once

#include <memory>
#include <utility>

#include "intrusive_list.hpp"
#include "reactor.hpp"
#include "scope/at_exit.hpp"

namespace unblock {

class ThreadPool;

// What the run queue holds. One that is destroyed leaves the queue, and is never run.
class Runnable {
 public:
  virtual void run() = 0;

  ListHook<Runnable> in_queue{this};

 protected:
  ~Runnable() = default;
};

// A reactor has one while it needs one. It is owned by run_task, and by the tick that will run the
// next batch, so the loop need know nothing of it.
class Scheduler : public std::enable_shared_from_this<Scheduler> {
 public:
  // Running a job costs one, and so does an operation that need not wait, or a task's end.
  static constexpr int budget = 256;
  // Work may be left over from the last batch. Each socket or timer that wakes a task then still
  // earns a small one, or a thousand sockets would be reported turn after turn while they queued.
  static constexpr int budget_when_behind = 16;

  explicit Scheduler(Reactor& reactor) : reactor_{reactor} { on_this_thread().push_back(link_); }

  static std::shared_ptr<Scheduler> of(Reactor& reactor) {
    Scheduler* found = nullptr;
    on_this_thread().for_each([&](Scheduler& each) {
      if (&each.reactor_ == &reactor) found = &each;
    });
    return found != nullptr ? found->shared_from_this() : std::make_shared<Scheduler>(reactor);
  }

  // The job runs after those that are ready already, and never inside this call.
  static void make_ready(Reactor& reactor, Runnable& job) {
    if (is_running(reactor)) {
      running_->ready_.push_back(job.in_queue);
    } else {
      of(reactor)->add_from_outside(job);
    }
  }

  // The job runs once the loop has had a turn.
  static void make_ready_after_a_turn(Reactor& reactor, Runnable& job) {
    if (is_running(reactor)) return running_->after_a_turn_.push_back(job.in_queue);
    const std::shared_ptr<Scheduler> scheduler = of(reactor);
    scheduler->after_a_turn_.push_back(job.in_queue);
    scheduler->come_back_after_a_turn();
  }

  // The one whose batch is being run on this thread, or null.
  static Scheduler* running() { return running_; }
  Reactor& reactor() const { return reactor_; }
  bool is_in_batch() const { return is_in_batch_; }

  // False if the budget is spent. Whoever asked should then go to the back of the queue.
  static bool spend() { return --budget_left_ >= 0; }
  // Allows a second budget. So a task gives way at a wait, where it expects to, if it has one.
  static bool spend_on_credit() { return --budget_left_ >= -budget; }

  void run_batch_with(Runnable& job) {
    ready_.push_back(job.in_queue);
    run_batch(budget);
  }

  bool is_under_run_task = false;
  std::shared_ptr<ThreadPool> pool;  // For run_blocking, once that has been called.

 private:
  static IntrusiveList<Scheduler>& on_this_thread() {
    static thread_local IntrusiveList<Scheduler> schedulers;
    return schedulers;
  }

  static bool is_running(const Reactor& reactor) {
    return running_ != nullptr && &running_->reactor_ == &reactor;
  }

  // A next tick runs as soon as the present callback returns, so a wake-up costs no turn.
  void add_from_outside(Runnable& job) {
    ready_.push_back(job.in_queue);
    if (is_in_batch_ || has_next_tick_) return;
    reactor_.next_tick([self = shared_from_this()] {
      self->has_next_tick_ = false;
      self->run_batch(self->has_future_tick_ ? budget_when_behind : budget);
    });
    has_next_tick_ = true;
  }

  void come_back_after_a_turn() {
    if (is_in_batch_ || has_future_tick_ || (ready_.empty() && after_a_turn_.empty())) return;
    reactor_.future_tick([self = shared_from_this()] {
      self->has_future_tick_ = false;
      IntrusiveList<Runnable>& waited = self->after_a_turn_;
      while (!waited.empty()) self->ready_.push_back(waited.front().in_queue);
      self->run_batch(budget);
    });
    has_future_tick_ = true;
  }

  void run_batch(int its_budget) {
    // A task may run another reactor inside itself, so there may be an outer batch to go back to.
    const std::pair outer{running_, running_ != nullptr ? budget_left_ : budget};
    const AtExit end_batch{[this, &outer] {
      running_ = outer.first;
      budget_left_ = outer.second;
      is_in_batch_ = false;
      come_back_after_a_turn();
    }};
    running_ = this;
    budget_left_ = its_budget;
    is_in_batch_ = true;
    while (!ready_.empty() && spend()) ready_.pop_front().run();
  }

  static inline thread_local Scheduler* running_ = nullptr;
  static inline thread_local int budget_left_ = budget;

  Reactor& reactor_;
  ListHook<Scheduler> link_{this};
  IntrusiveList<Runnable> ready_;
  IntrusiveList<Runnable> after_a_turn_;
  bool is_in_batch_ = false;
  bool has_next_tick_ = false;  // The loop holds one that will run a batch.
  bool has_future_tick_ = false;
};

}  // namespace unblock
