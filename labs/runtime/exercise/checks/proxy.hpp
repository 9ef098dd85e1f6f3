// The runtime's own names, for the checks to use as a program would. Each passes on to the answer.
#pragma once

#include <type_traits>

#include "any_runtime.hpp"

namespace unblock_checks {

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
      return Task{tasks().perform(std::move(script), !std::is_void_v<T>)};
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
  explicit Context(Reactor& reactor) : real{tasks().context(reactor)} {}
  explicit Context(AnyContext hidden) : real{std::move(hidden)} {}

  bool stop_requested() const { return scopes().stop_requested(real); }
  void throw_if_stopped() const { scopes().throw_if_stopped(real); }

  AnyContext real;
};

template <class T>
T run_task(Reactor& reactor, Task<T> task) {
  std::optional<Item> item = tasks().run_task(reactor, std::move(task.real));
  if constexpr (!std::is_void_v<T>) return std::move(*item);
}

inline Task<> sleep_for(const Context& context, Clock::duration delay) {
  return Task<>{waits().sleep_for(context.real, delay)};
}

class Condition {
 public:
  Task<> wait(const Context& context) { return Task<>{real_->wait(context.real)}; }
  void notify_one() { real_->notify_one(); }
  void notify_all() { real_->notify_all(); }

 private:
  std::unique_ptr<AnyCondition> real_ = waits().condition();
};

class AsyncSocket {
 public:
  AsyncSocket(Reactor& reactor, net::Descriptor owned)
      : real_{waits().socket(reactor, std::move(owned))} {}

  int fd() const { return real_->fd(); }
  void close() { real_->close(); }
  net::Descriptor release() { return real_->release(); }
  Task<> readable(const Context& context) { return Task<>{real_->readable(context.real)}; }
  Task<> writable(const Context& context) { return Task<>{real_->writable(context.real)}; }
  Task<Item> read(const Context& context) { return Task<Item>{real_->read(context.real)}; }
  Task<> write_all(const Context& context, const std::string& bytes) {
    return Task<>{real_->write_all(context.real, bytes)};
  }
  Task<Item> accept(const Context& context) { return Task<Item>{real_->accept(context.real)}; }

 private:
  std::unique_ptr<AnySocket> real_;
};

// A coroutine that is given a context, as a scope's child is.
template <class T = void>
using Job = std::function<Task<T>(Context)>;

template <class T>
AnyWork as_work(Job<T> job) {
  return [job = std::move(job)](const AnyContext& context) { return job(Context{context}).real; };
}

// It only points to the answer's, so pass it by value.
class Scope {
 public:
  explicit Scope(void* real) : real_{real} {}

  void start(Job<> child) const { scopes().start(real_, as_work(std::move(child))); }
  Context context() const { return Context{scopes().context_of(real_)}; }
  void request_stop() const { scopes().request_stop(real_); }

 private:
  void* real_;
};

inline Task<> with_scope(const Context& context, std::function<Task<>(Scope)> body) {
  auto hidden = [body = std::move(body)](void* scope) { return body(Scope{scope}).real; };
  return Task<>{scopes().with_scope(context.real, std::move(hidden))};
}

class StopSwitch {
 public:
  explicit StopSwitch(const Context& parent) : real_{scopes().stop_switch(parent.real)} {}

  Context context() const { return Context{real_->context()}; }
  void request_stop() { real_->request_stop(); }

 private:
  std::unique_ptr<AnySwitch> real_;
};

template <class T = void>
Task<T> with_deadline(const Context& context, Clock::duration timeout,
                      std::type_identity_t<Job<T>> work) {
  return Task<T>{
      scopes().with_deadline(context.real, timeout, as_work(std::move(work)), !std::is_void_v<T>)};
}

class Queue {
 public:
  explicit Queue(std::size_t capacity) : real_{waits().queue(capacity)} {}

  Task<> push(const Context& context, const std::string& text) {
    return Task<>{real_->push(context.real, Item{text})};
  }
  Task<Item> pop(const Context& context) { return Task<Item>{real_->pop(context.real)}; }
  bool try_push(const std::string& text) { return real_->try_push(Item{text}); }
  std::optional<Item> try_pop() { return real_->try_pop(); }

 private:
  std::unique_ptr<AnyQueue> real_;
};

class HostLimit {
 public:
  Task<Item> run(const Context& context, const std::string& host, Job<Item> work) {
    return Task<Item>{real_->run(context.real, host, as_work(std::move(work)))};
  }

 private:
  std::unique_ptr<AnyHostLimit> real_ = scopes().host_limit();
};

// The work of a Task<> returns std::nullopt.
template <class T>
Task<T> run_blocking(const Context& context, std::function<std::optional<Item>()> work) {
  return Task<T>{waits().run_blocking(context.real, std::move(work), !std::is_void_v<T>)};
}

inline Task<> serve_chat(const Context& context, net::Descriptor listener,
                         const ChatLimits& limits) {
  return Task<>{later_stages().serve_chat(context.real, std::move(listener), limits)};
}

inline Task<Item> fetch_within(const Context& context, const http::Request& request,
                               Clock::duration timeout) {
  return Task<Item>{later_stages().fetch_within(context.real, request, timeout)};
}

inline Task<Item> first_of(const Context& context, Job<Item> f, Job<Item> g) {
  return Task<Item>{
      later_stages().first_of(context.real, as_work(std::move(f)), as_work(std::move(g)))};
}

}  // namespace unblock_checks
