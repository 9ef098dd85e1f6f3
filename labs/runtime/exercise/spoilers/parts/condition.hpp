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
    Wait(std::list<Wait*>& line, Context context) : line_{line}, context_{std::move(context)} {}
    Wait(const Wait&) = delete;
    ~Wait() {
      if (place_) line_.erase(*place_);
      run_queue.cancel(context_.reactor, ticket_);
    }

    void await_suspend(std::coroutine_handle<> task) {
      task_ = task;
      place_ = line_.insert(line_.end(), this);
      on_stop_.emplace(context_.stop, [this] {
        if (!place_) return;  // It was notified first, and must not waste that by throwing.
        was_stopped_ = true;
        wake();
      });
    }
    void await_resume() const {
      if (was_stopped_) throw Stopped{};
    }
    void wake() {
      line_.erase(*place_);
      place_.reset();
      ticket_ = run_queue.add(context_.reactor, task_);
    }

   private:
    std::list<Wait*>& line_;
    Context context_;
    std::coroutine_handle<> task_;
    std::optional<std::list<Wait*>::iterator> place_;
    RunQueue::Ticket ticket_ = 0;
    std::optional<StopCallback> on_stop_;
    bool was_stopped_ = false;
  };

  Wait wait(Context context) { return {line_, std::move(context)}; }
  void notify_one() {
    if (!line_.empty()) line_.front()->wake();
  }
  void notify_all() {
    while (!line_.empty()) notify_one();
  }

 private:
  std::list<Wait*> line_;
};
