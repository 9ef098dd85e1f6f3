// The runtime's own names, for the checks to use as a program would. The checks are compiled once,
// and the files in adapter/, which are compiled with an answer, define each as a call of its own.
#pragma once

#include <any>
#include <type_traits>

#include "chat_limits.hpp"
#include "http/message.hpp"
#include "reactor.hpp"
#include "script.hpp"

namespace unblock_checks {

// Ends the check. The first line is a declaration, and any others say what it is for.
[[noreturn]] void not_written(const std::string& declaration);
// Ends the check, with that explanation.
[[noreturn]] void is_wrong(const char* explanation);

// Gives one of the answer's Tasks, whose body runs the script.
template <class T>
TaskPointer hold_script(Script script);
bool can_task_be_copied();

// Suspends a task without the loop's help, until the check opens it.
class Gate {
 public:
  bool has_waiter() const { return bool{waiter}; }
  void open() { std::exchange(waiter, {}).resume(); }

  std::coroutine_handle<> waiter;
};

// A script's co_await. When the script goes on, the answer's own has been done.
template <class T>
struct Await : std::suspend_always {
  T await_resume() const {
    if (exchange->error) std::rethrow_exception(std::exchange(exchange->error, {}));
    if constexpr (!std::is_void_v<T>) return std::move(*exchange->item);
  }
  Exchange* exchange;
};

template <class T>
struct ScriptReturn : Exchange {
  void return_value(T value) { item.emplace(std::move(value)); }
};
template <>
struct ScriptReturn<void> : Exchange {
  void return_void() {}
};

// T is void or Item.
template <class T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : ScriptReturn<T> {
    Task get_return_object() {
      Script script{std::coroutine_handle<promise_type>::from_promise(*this), *this};
      return Task{hold_script<T>(std::move(script))};
    }
    std::suspend_always initial_suspend() {
      this->has_been_made = true;
      return {};
    }
    std::suspend_always final_suspend() noexcept { return {}; }
    void unhandled_exception() { this->error = std::current_exception(); }

    template <class U>
    Await<U> await_transform(Task<U>& named) {
      this->task = named.real.get();
      this->is_temporary = false;
      return {{}, this};
    }
    template <class U>
    Await<U> await_transform(Task<U>&& temporary) {
      this->task = temporary.real.get();
      this->is_temporary = true;
      return {{}, this};
    }
    Await<void> await_transform(Gate& gate) {
      this->task = nullptr;
      this->gate_waiter = &gate.waiter;
      return {{}, this};
    }
  };

  explicit Task(TaskPointer hidden) : real{std::move(hidden)} {}

  void start() { real->start(); }
  bool is_done() const { return real->is_done(); }
  T result() {
    std::optional<Item> item = real->result();
    if constexpr (!std::is_void_v<T>) return std::move(*item);
  }
  // Moves the answer's Task. To move a proxy is only to move a pointer.
  Task moved() { return Task{real->moved()}; }

  TaskPointer real;
};

class Context {
 public:
  explicit Context(Reactor& reactor);
  explicit Context(std::any hidden) : real{std::move(hidden)} {}

  bool stop_requested() const;
  void throw_if_stopped() const;

  std::any real;
};

template <class T>
T run_task(Reactor& reactor, Task<T> task);
Task<> sleep_for(const Context& context, Clock::duration delay);

// Owns an object of the answer's.
using Owner = std::shared_ptr<void>;

class Condition {
 public:
  Condition();
  Task<> wait(const Context& context);
  void notify_one();
  void notify_all();

 private:
  Owner real_;
};

class AsyncSocket {
 public:
  AsyncSocket(Reactor& reactor, net::Descriptor owned);
  int fd() const;
  void close();
  net::Descriptor release();
  Task<> readable(const Context& context);
  Task<> writable(const Context& context);
  Task<Item> read(const Context& context);
  Task<> write_all(const Context& context, const std::string& bytes);
  Task<Item> accept(const Context& context);

 private:
  Owner real_;
};

// A coroutine that is given a context, as a scope's child is.
template <class T = void>
using Job = std::function<Task<T>(Context)>;

// It only points to the answer's, so pass it by value.
class Scope {
 public:
  explicit Scope(void* real) : real_{real} {}
  void start(Job<> child) const;
  Context context() const;
  void request_stop() const;

 private:
  void* real_;
};

Task<> with_scope(const Context& context, std::function<Task<>(Scope)> body);

// A Stopped of the answer's.
std::exception_ptr stopped();
bool is_stopped(const std::exception_ptr& error);

class StopSwitch {
 public:
  explicit StopSwitch(const Context& context);
  Context context() const;
  void request_stop();

 private:
  Owner real_;
};

template <class T = void>
Task<T> with_deadline(const Context& context, Clock::duration timeout,
                      std::type_identity_t<Job<T>> work);

class Queue {
 public:
  explicit Queue(std::size_t capacity);
  Task<> push(const Context& context, const std::string& text);
  Task<Item> pop(const Context& context);
  bool try_push(const std::string& text);
  std::optional<Item> try_pop();

 private:
  Owner real_;
};

class HostLimit {
 public:
  HostLimit();
  Task<Item> run(const Context& context, const std::string& host, Job<Item> work);

 private:
  Owner real_;
};

// For a Task<>, the work's item is dropped.
template <class T>
Task<T> run_blocking(const Context& context, std::function<Item()> work);

Task<> serve_chat(const Context& context, net::Descriptor listener, const ChatLimits& limits);
// It gives the titles.
Task<Item> fetch_within(const Context& context, const http::Request& request,
                        Clock::duration timeout);
// It gives its two optionals in words, as "Ann and nothing".
Task<Item> first_of(const Context& context, Job<Item> f, Job<Item> g);

}  // namespace unblock_checks
