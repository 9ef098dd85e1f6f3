// What a coroutine returns: the owner of its frame, and a way to wait for its result.
#pragma once

#include <optional>

#include "task_frame.hpp"

namespace unblock {

// Where co_return puts its value. With no value it calls return_void, so void is a special case.
template <class T>
struct ReturnSlot {
  void return_value(T returned) { value.emplace(std::move(returned)); }
  T take() {
    if (!value) throw std::logic_error{"the task's result has already been taken"};
    T taken = std::move(*value);
    value.reset();
    return taken;
  }

  std::optional<T> value;
};

template <>
struct ReturnSlot<void> {
  void return_void() {}
  void take() {}
};

// Waits for a task's end, and leaves its result in it.
struct EndAwaiter : std::suspend_always {
  explicit EndAwaiter(TaskFrame& awaited) : frame{awaited} {}

  template <class Promise>
  bool await_suspend(std::coroutine_handle<Promise> awaiting,
                     std::source_location line = std::source_location::current()) {
    return frame.await_from(awaiting.promise(), line);
  }
  void await_resume() { frame.part_from_caller(); }

  TaskFrame& frame;
};

template <class T = void>
class [[nodiscard]] Task {
 public:
  using value_type = T;

  struct HandOver {
    bool await_ready() noexcept { return frame.is_detached; }
    std::coroutine_handle<> await_suspend(std::coroutine_handle<>) noexcept {
      return frame.successor();
    }
    void await_resume() noexcept {}

    TaskFrame& frame;
  };

  struct promise_type final : TaskFrame, ReturnSlot<T> {
    Task get_return_object() {
      handle = std::coroutine_handle<promise_type>::from_promise(*this);
      return Task{this};
    }
    std::suspend_always initial_suspend() { return {}; }
    void unhandled_exception() { error = std::current_exception(); }
    HandOver final_suspend() noexcept { return {*this}; }

    T result() {
      if (error) std::rethrow_exception(error);
      return this->take();
    }
  };

  struct Awaiter : EndAwaiter {
    using EndAwaiter::EndAwaiter;
    T await_resume() {
      EndAwaiter::await_resume();
      return static_cast<promise_type&>(frame).result();
    }
  };
  Awaiter operator co_await() { return Awaiter{frame()}; }

  Task(Task&& other) noexcept : promise_{std::exchange(other.promise_, nullptr)} {}
  Task& operator=(Task other) noexcept {
    std::swap(promise_, other.promise_);
    return *this;
  }
  // If it is suspended, this runs the destructors of its locals.
  ~Task() {
    if (promise_ != nullptr) promise_->handle.destroy();
  }

  // Runs it until it first has to wait.
  void start() {
    if (std::exchange(frame().has_started, true)) return;
    TaskFrame::roots().push_back(promise_->in_tree);
    promise_->handle.resume();
  }
  bool is_done() const { return frame().handle.done(); }
  // What it returned, or what it threw.
  T result() {
    if (!is_done()) throw std::logic_error{"the task has no result yet"};
    return promise_->result();
  }

  // These two are for the runtime's own use.
  TaskFrame& frame() const {
    if (promise_ == nullptr) throw std::logic_error{"the task has been moved from"};
    return *promise_;
  }
  TaskFrame& detach() {
    frame().is_detached = true;
    return *std::exchange(promise_, nullptr);
  }

 private:
  explicit Task(promise_type* promise) : promise_{promise} {}

  promise_type* promise_;
};

}  // namespace unblock
