// Where tasks wait in line until they are told that something may have changed. Every wait is a
// wait here, so this is the only place where a stop request has to wake anyone.
#pragma once

#include <coroutine>
#include <list>
#include <optional>
#include <utility>

class Condition {
 public:
  // It lives in the waiting task's frame, and leaves nothing behind if that is destroyed.
  class Wait : public std::suspend_always {
   public:
    Wait(std::list<Wait*>& waiters, Context context)
        : waiters_{waiters}, context_{std::move(context)} {}
    Wait(const Wait&) = delete;
    ~Wait() {
      if (position_) waiters_.erase(*position_);
      run_queue.cancel(context_.reactor, ticket_);
    }

    void await_suspend(std::coroutine_handle<> task) {
      task_ = task;
      position_ = waiters_.insert(waiters_.end(), this);
      on_stop_.emplace(context_.stop, [this] {
        if (!position_) return;  // It was notified first, and must not waste that by throwing.
        was_stopped_ = true;
        wake();
      });
    }
    void await_resume() const {
      if (was_stopped_) throw Stopped{};
    }
    void wake() {
      waiters_.erase(*position_);
      position_.reset();
      ticket_ = run_queue.add(context_.reactor, task_);
    }

   private:
    std::list<Wait*>& waiters_;
    Context context_;
    std::coroutine_handle<> task_;
    std::optional<std::list<Wait*>::iterator> position_;
    RunQueue::Ticket ticket_ = 0;
    std::optional<StopCallback> on_stop_;
    bool was_stopped_ = false;
  };

  Wait wait(Context context) { return {waiters_, std::move(context)}; }
  void notify_one() {
    if (!waiters_.empty()) waiters_.front()->wake();
  }
  void notify_all() {
    while (!waiters_.empty()) notify_one();
  }

 private:
  std::list<Wait*> waiters_;
};
