// Your own runtime, as far as stage 2.
#pragma once

#include <list>
#include <optional>

#include "coroutines/run_task.hpp"

struct Context {
  Reactor& reactor;
};

class Condition {
 public:
  class Wait : public std::suspend_always {
   public:
    Wait(Condition& condition, Context context) : line_{condition.line_}, context_{context} {}
    Wait(const Wait&) = delete;
    ~Wait() {
      if (place_) leave_line();
      context_.reactor.cancel(timer_);
    }

    void await_suspend(std::coroutine_handle<> task) {
      task_ = task;
      place_ = line_.insert(line_.end(), this);
    }

   private:
    friend Condition;

    void leave_line() { line_.erase(*std::exchange(place_, std::nullopt)); }
    void wake() {
      leave_line();
      timer_ = context_.reactor.after({}, [task = task_] { task.resume(); });
    }

    std::list<Wait*>& line_;
    Context context_;
    std::coroutine_handle<> task_;
    std::optional<std::list<Wait*>::iterator> place_;
    TimerId timer_{};
  };

  Wait wait(Context context) { return {*this, context}; }
  bool has_waiters() const { return !line_.empty(); }
  void notify_one() {
    if (has_waiters()) line_.front()->wake();
  }
  void notify_all() {
    while (has_waiters()) notify_one();
  }

 private:
  std::list<Wait*> line_;
};

inline Task<> sleep_for(Context context, Clock::duration delay) {
  Condition alarm;
  const TimerId timer = context.reactor.after(delay, [&] { alarm.notify_one(); });
  const AtExit cancel{[&] { context.reactor.cancel(timer); }};
  co_await alarm.wait(context);
}
