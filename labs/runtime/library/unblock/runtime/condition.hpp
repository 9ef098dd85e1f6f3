// Where tasks wait in line until they are told that something has changed. Every wait of the
// runtime is a wait here, so this is the only place where a stop request has to wake anyone.
#pragma once

#include "context.hpp"
#include "task.hpp"

namespace unblock {

class Condition {
 public:
  class Wait;

  Condition() = default;
  // The tree of tasks will say that a waiter "waits for `subject`". The text is not copied.
  // `after_each_wait` is run after a waiter has left the line, for whatever reason.
  explicit Condition(const char* subject, Runnable* after_each_wait = nullptr)
      : subject_{subject}, after_each_wait_{after_each_wait} {}
  ~Condition() {
    if (!is_in_use()) return;
    fail_all(std::make_exception_ptr(std::logic_error{"what the task waited on was destroyed"}));
  }

  Wait wait(Context context);
  // With `is_free`, the task needs no notice. It still waits for its turn if others have been
  // chosen before it, or if the budget is spent.
  Wait wait_unless(Context context, bool is_free);

  // Chooses the task that has waited longest. If that is destroyed before it runs, the next is.
  void notify_one();
  void notify_all();
  // Those in line throw `error`. With fail_all, so do those that were chosen and have yet to run.
  void fail_waiters(const std::exception_ptr& error);
  void fail_all(const std::exception_ptr& error);

  bool has_waiters() const { return !waiters_.empty(); }
  std::size_t chosen_count() const { return chosen_count_; }
  bool is_in_use() const { return has_waiters() || chosen_count_ > 0; }

 private:
  const char* subject_ = "a condition";
  Runnable* after_each_wait_ = nullptr;
  IntrusiveList<Wait> waiters_;
  IntrusiveList<Wait> chosen_;
  std::size_t chosen_count_ = 0;
};

// It lives in the waiting task's frame, and leaves nothing behind if that is destroyed.
class Condition::Wait : StopListener {
 public:
  Wait(Condition& condition, Context context, bool is_free)
      : condition_{condition}, context_{context}, is_free_{is_free} {}
  ~Wait() {
    if (is_chosen_) {
      end_claim();
      condition_.notify_one();
    } else if (in_line_.is_linked()) {
      leave_line();
    }
  }

  bool await_ready() {
    context_.throw_if_stopped();
    return is_free_ && condition_.chosen_count_ == 0 && Scheduler::spend();
  }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> task,
                     std::source_location line = std::source_location::current()) {
    frame_ = &task.promise();
    frame_->wait_for(condition_.subject_, line);
    condition_.waiters_.push_back(in_line_);
    context_.stop.tell(*this);
    if (is_free_) choose();
  }
  void await_resume() {
    end_claim();
    if (frame_ != nullptr && frame_->error) {
      std::rethrow_exception(std::exchange(frame_->error, nullptr));
    }
  }

 protected:
  void end_claim() {
    if (!std::exchange(is_chosen_, false)) return;
    in_line_.unlink();
    --condition_.chosen_count_;
  }

 private:
  friend Condition;

  // A task that was notified first no longer listens, so it goes on, and its next wait throws.
  void on_stop() override { fail(the_stopped()); }

  void fail(const std::exception_ptr& error) {
    frame_->error = error;
    wake();
  }
  void choose() {
    wake();
    condition_.chosen_.push_back(in_line_);
    ++condition_.chosen_count_;
    is_chosen_ = true;
  }
  void wake() {
    frame_->wake(context_.reactor);
    leave_line();
  }
  void leave_line() {
    in_line_.unlink();
    listening.unlink();
    Runnable* const job = condition_.after_each_wait_;
    if (job != nullptr) Scheduler::make_ready(context_.reactor, *job);
  }

  Condition& condition_;
  Context context_;
  TaskFrame* frame_ = nullptr;
  ListHook<Wait> in_line_{this};  // Among the waiters, and then among the chosen.
  bool is_free_;
  bool is_chosen_ = false;
};

inline Condition::Wait Condition::wait(Context context) {
  return {*this, context, false};
}

inline Condition::Wait Condition::wait_unless(Context context, bool is_free) {
  return {*this, context, is_free};
}

inline void Condition::notify_one() {
  if (has_waiters()) waiters_.front().choose();
}

inline void Condition::notify_all() {
  while (has_waiters()) waiters_.front().wake();
}

inline void Condition::fail_waiters(const std::exception_ptr& error) {
  while (has_waiters()) waiters_.front().fail(error);
}

inline void Condition::fail_all(const std::exception_ptr& error) {
  while (!chosen_.empty()) {
    chosen_.front().frame_->error = error;
    chosen_.front().end_claim();
  }
  fail_waiters(error);
}

}  // namespace unblock
