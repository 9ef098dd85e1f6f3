// Where tasks wait in line until they are told that something may have changed. Every wait of the
// runtime is a wait here, so this is the only place where a stop request has to wake anyone.
#pragma once

#include "cancellation/context.hpp"
#include "scope/at_exit.hpp"
#include "task.hpp"

// It must outlive the tasks that wait on it.
class Condition {
 public:
  // It lives in the waiting task's frame, and leaves nothing behind if that is destroyed.
  class Wait : public std::suspend_always {
   public:
    Wait(Condition& condition, Context context)
        : line_{condition.line_}, context_{std::move(context)} {}
    Wait(const Wait&) = delete;
    ~Wait() {
      if (place_) leave_line();
      context_.reactor.cancel(timer_);
    }

    void await_suspend(std::coroutine_handle<> task) {
      task_ = task;
      place_ = line_.insert(line_.end(), this);
      on_stop_.emplace(context_.stop, [this] {
        was_stopped_ = place_.has_value();  // A task that was notified first does not throw.
        if (was_stopped_) wake();
      });
    }
    void await_resume() const {
      if (was_stopped_) throw Stopped{};
    }

   private:
    friend Condition;

    void leave_line() { line_.erase(*std::exchange(place_, std::nullopt)); }
    // Uses a timer and not a tick, so that the destructor can cancel it.
    void wake() {
      leave_line();
      timer_ = context_.reactor.after({}, [task = task_] { task.resume(); });
    }

    std::list<Wait*>& line_;
    Context context_;
    std::coroutine_handle<> task_;
    std::optional<std::list<Wait*>::iterator> place_;
    TimerId timer_{};
    std::optional<StopCallback> on_stop_;
    bool was_stopped_ = false;
  };

  Wait wait(Context context) { return {*this, std::move(context)}; }
  bool has_waiters() const { return !line_.empty(); }

  // A woken task is resumed in the next turn, and never inside these calls.
  void notify_one() {
    if (has_waiters()) line_.front()->wake();
  }
  void notify_all() {
    while (has_waiters()) notify_one();
  }

  // Resumes a waiter at once, which saves a turn. The task may destroy anything, so call this only
  // as the last line of one of the loop's callbacks.
  void resume_one() {
    if (!has_waiters()) return;
    Wait& first = *line_.front();
    first.leave_line();
    first.task_.resume();
  }

 private:
  std::list<Wait*> line_;
};

inline Task<> sleep_for(Context context, Clock::duration delay) {
  Condition alarm;
  const TimerId timer = context.reactor.after(delay, [&] { alarm.resume_one(); });
  const AtExit cancel{[&] { context.reactor.cancel(timer); }};
  co_await alarm.wait(context);
}
