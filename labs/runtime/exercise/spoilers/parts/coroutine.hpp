// What a coroutine returns: the owner of its frame, and a way to wait for its result.
#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

// Where co_return puts its value. With no value it calls return_void, so void is a special case.
template <class T>
struct Returned {
  void return_value(T returned) { value.emplace(std::move(returned)); }
  T take() { return std::move(*value); }
  std::optional<T> value;
};

template <>
struct Returned<void> {
  void return_void() {}
  void take() {}
};

template <class T = void>
class [[nodiscard]] Task {
 public:
  // Suspends a coroutine that has ended, and resumes the one that was waiting for it.
  struct HandOver : std::suspend_always {
    std::coroutine_handle<> await_suspend(std::coroutine_handle<>) noexcept { return next; }
    std::coroutine_handle<> next;
  };

  // The compiler puts one of these in the frame, and asks it what to do at each stage.
  struct promise_type : Returned<T> {
    Task get_return_object() { return Task{Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    void unhandled_exception() { error = std::current_exception(); }
    HandOver final_suspend() noexcept { return {{}, waiter}; }

    std::exception_ptr error;
    std::coroutine_handle<> waiter = std::noop_coroutine();
  };

  // What co_await makes of a task. A task has one waiter at a time, and must outlive the wait.
  struct Awaiter {
    ~Awaiter() { task.frame_.promise().waiter = std::noop_coroutine(); }

    bool await_ready() {
      task.start();
      return task.is_done();
    }
    void await_suspend(std::coroutine_handle<> waiter) { task.frame_.promise().waiter = waiter; }
    T await_resume() { return task.result(); }

    Task& task;
  };
  Awaiter operator co_await() { return {*this}; }

  Task(Task&& other) noexcept
      : frame_{std::exchange(other.frame_, {})}, has_started_{other.has_started_} {}
  // If it is suspended, this runs the destructors of its locals.
  ~Task() {
    if (frame_) frame_.destroy();
  }

  // Runs it until it first has to wait.
  void start() {
    if (!std::exchange(has_started_, true)) frame_.resume();
  }
  bool is_done() const { return frame_.done(); }
  // What it returned, or what it threw.
  T result() {
    if (frame_.promise().error) std::rethrow_exception(frame_.promise().error);
    return frame_.promise().take();
  }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Task(Handle frame) : frame_{frame} {}

  Handle frame_;
  bool has_started_ = false;
};
