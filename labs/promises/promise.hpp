// A value or an error that may not exist yet. Copies refer to the same one.
#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "reactor.hpp"

// The value of a promise that has nothing to say but "done".
struct Nothing {};

struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error{"cancelled"} {}
};

// Hears of each rejected promise that is destroyed with no handler. At first, it prints the error.
extern std::function<void(const std::exception_ptr&)> on_unhandled_rejection;

template <class T>
class Promise;

template <class T>
using Handler = std::function<void(const Promise<T>&)>;

// The promise that stands for a handler's result: T and Promise<T> both give Promise<T>.
template <class T>
struct PromiseOf {
  using Type = Promise<T>;
};
template <class T>
struct PromiseOf<Promise<T>> {
  using Type = Promise<T>;
};
template <>
struct PromiseOf<void> {
  using Type = Promise<Nothing>;
};

template <class T>
class Promise {
 public:
  explicit Promise(Reactor& reactor) : state_{std::make_shared<State>(reactor)} {}

  // Whoever does the work calls one of these. Only the first call settles the promise.
  void resolve(T value) const {
    if (!state_->is_following) settle(std::move(value), nullptr);
  }
  void reject(const std::exception_ptr& error) const {
    if (!state_->is_following) settle(std::nullopt, error);
  }
  // Settles as `other` does, when it does.
  void resolve(const Promise& other) const {
    if (other.state_ == state_) return reject(std::make_exception_ptr(std::logic_error{"a cycle"}));
    if (std::exchange(state_->is_following, true)) return;
    wait_on(other);
    other.when_settled([self = *this](const Promise& done) { self.settle_as(done); });
  }
  // Says how to stop the work.
  void on_cancel(Callback stop) const {
    if (is_pending()) state_->stop = std::move(stop);
  }

  // Calls on_value with the value. An error skips it, and goes on to the promise that is returned.
  template <class OnValue>
  auto then(OnValue on_value) const {
    typename PromiseOf<std::invoke_result_t<OnValue, const T&>>::Type next{state_->reactor};
    next.wait_on(*this);
    when_settled([next, on_value](const Promise& done) {
      if (done.error()) return next.reject(done.error());
      next.settle_by([&] { return on_value(done.value()); });
    });
    return next;
  }

  // Calls on_error with an error of that type, and goes on with what it returns. A value, or any
  // other error, skips it.
  template <class Error, class OnError>
  Promise catching(OnError on_error) const {
    Promise next{state_->reactor};
    next.wait_on(*this);
    when_settled([next, on_error](const Promise& done) {
      try {
        if (done.error()) std::rethrow_exception(done.error());
        next.resolve(done.value());
      } catch (const Error& error) {
        next.settle_by([&] { return on_error(error); });
      } catch (...) {
        next.reject(done.error());
      }
    });
    return next;
  }

  // Calls clean_up either way, and then passes the outcome on, unless clean_up throws.
  Promise finally(const Callback& clean_up) const {
    Promise next{state_->reactor};
    next.wait_on(*this);
    when_settled([next, clean_up](const Promise& done) {
      try {
        clean_up();
        next.settle_as(done);
      } catch (...) {
        next.reject(std::current_exception());
      }
    });
    return next;
  }

  // Stops the work that it is waiting for, however far up the chain, and rejects with Cancelled.
  // If two chains wait on one promise, cancelling either cancels it for both.
  void cancel() const {
    if (!is_pending()) return;
    if (const Callback stop = std::exchange(state_->stop, {})) stop();
    state_->is_handled = true;
    static const std::exception_ptr cancelled = std::make_exception_ptr(Cancelled{});
    settle(std::nullopt, cancelled);
  }

  // Calls the handler once it has settled, in a next tick: never inside this call or resolve().
  void when_settled(Handler<T> handler) const {
    state_->is_handled = true;
    state_->handlers.push_back(std::move(handler));
    if (!is_pending()) notify();
  }
  void settle_as(const Promise& done) const { settle(done.state_->value, done.error()); }

  bool is_pending() const { return !state_->value && !state_->error; }
  const T& value() const { return state_->value.value(); }
  const std::exception_ptr& error() const { return state_->error; }

 private:
  template <class>
  friend class Promise;

  struct State {
    explicit State(Reactor& its_reactor) : reactor{its_reactor} {}
    ~State() {
      if (error && !is_handled) on_unhandled_rejection(error);
    }

    Reactor& reactor;
    std::optional<T> value;
    std::exception_ptr error;
    std::vector<Handler<T>> handlers;
    Callback stop;
    bool is_following = false;
    bool is_handled = false;
  };

  explicit Promise(std::shared_ptr<State> state) : state_{std::move(state)} {}

  void settle(std::optional<T> value, const std::exception_ptr& error) const {
    if (!is_pending()) return;
    state_->value = std::move(value);
    state_->error = error;
    notify();
  }

  void notify() const {
    state_->stop = nullptr;
    for (Handler<T>& handler : std::exchange(state_->handlers, {})) {
      state_->reactor.next_tick([self = *this, call = std::move(handler)] { call(self); });
    }
  }

  // Settles with what `make` returns, or with what it throws.
  void settle_by(const auto& make) const {
    if (!is_pending()) return;  // It has been cancelled, so start nothing new.
    try {
      if constexpr (std::is_void_v<decltype(make())>) {
        make();
        resolve(Nothing{});
      } else {
        resolve(make());
      }
    } catch (...) {
      reject(std::current_exception());
    }
  }

  // Passes a cancel() on to `source`. The pointer is weak, because `source` owns this promise
  // through its handler.
  template <class U>
  void wait_on(const Promise<U>& source) const {
    on_cancel([weak = std::weak_ptr{source.state_}] {
      if (const auto state = weak.lock()) Promise<U>{state}.cancel();
    });
  }

  std::shared_ptr<State> state_;
};
