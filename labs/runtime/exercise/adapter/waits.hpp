// The answer's sleep, Condition, AsyncSocket, Queue and run_blocking, for the checks.
#pragma once

#include "tasks.hpp"

namespace unblock_checks {

template <class Found, class T>
concept is_task_of = std::is_same_v<Found, ::Task<T>>;

template <class T>
RealTask<Item, T> as_item(::Task<T> task) {
  co_return Item{co_await task};
}

template <class Later>
struct ConditionAdapter final : AnyCondition {
  using Context = RealContext<Later>;

  RealTask<void, Later> wait_on(Context context) { co_await real.wait(context); }

  TaskPointer wait(const AnyContext& context) override {
    if constexpr (requires(Context given) { real.wait(given); }) {
      return hide(wait_on(real_context<Later>(context)));
    }
    not_written("Condition::wait(Context context)");
  }
  void notify_one() override {
    if constexpr (requires { real.notify_one(); }) return void(real.notify_one());
    not_written("void Condition::notify_one()");
  }
  void notify_all() override {
    if constexpr (requires { real.notify_all(); }) return void(real.notify_all());
    not_written("void Condition::notify_all()");
  }

  Deferred<::Condition, Later> real;
};

template <class Later>
struct SocketAdapter final : AnySocket {
  using Context = RealContext<Later>;

  SocketAdapter(Reactor& reactor, net::Descriptor owned) : real(reactor, std::move(owned)) {}

  RealTask<void, Later> until_readable(Context context) { co_await real.readable(context); }
  RealTask<void, Later> until_writable(Context context) { co_await real.writable(context); }

  int fd() override {
    if constexpr (requires { real.fd(); }) return real.fd();
    not_written("int AsyncSocket::fd()");
  }
  void close() override {
    if constexpr (requires { real.close(); }) return void(real.close());
    not_written("void AsyncSocket::close()");
  }
  net::Descriptor release() override {
    if constexpr (requires { net::Descriptor{real.release()}; }) {
      return net::Descriptor{real.release()};
    }
    not_written("net::Descriptor AsyncSocket::release()");
  }
  TaskPointer readable(const AnyContext& context) override {
    if constexpr (requires(Context given) { real.readable(given); }) {
      return hide(until_readable(real_context<Later>(context)));
    }
    not_written("AsyncSocket::readable(Context context)");
  }
  TaskPointer writable(const AnyContext& context) override {
    if constexpr (requires(Context given) { real.writable(given); }) {
      return hide(until_writable(real_context<Later>(context)));
    }
    not_written("AsyncSocket::writable(Context context)");
  }
  TaskPointer read(const AnyContext& context) override {
    if constexpr (requires(Context given) {
                    requires is_task_of<decltype(real.read(given)), std::string>;
                  }) {
      return hide(as_item(real.read(real_context<Later>(context))));
    }
    not_written("Task<std::string> AsyncSocket::read(Context context)");
  }
  TaskPointer write_all(const AnyContext& context, const std::string& bytes) override {
    if constexpr (requires(Context given) {
                    requires is_task_of<decltype(real.write_all(given, bytes)), void>;
                  }) {
      return hide(real.write_all(real_context<Later>(context), std::string{bytes}));
    }
    not_written("Task<> AsyncSocket::write_all(Context context, std::string bytes)");
  }
  TaskPointer accept(const AnyContext& context) override {
    if constexpr (requires(Context given) {
                    requires is_task_of<decltype(real.accept(given)), net::Descriptor>;
                  }) {
      return hide(as_item(real.accept(real_context<Later>(context))));
    }
    not_written("Task<net::Descriptor> AsyncSocket::accept(Context context)");
  }

  Deferred<::AsyncSocket, Later> real;
};

template <class Later>
struct QueueAdapter final : AnyQueue {
  using Context = RealContext<Later>;

  explicit QueueAdapter(std::size_t capacity) : real(capacity) {}

  TaskPointer push(const AnyContext& context, Item item) override {
    if constexpr (requires(Context given) {
                    requires is_task_of<decltype(real.push(given, Item{""})), void>;
                  }) {
      return hide(real.push(real_context<Later>(context), std::move(item)));
    }
    not_written("Task<> Queue<T>::push(Context context, T item)");
  }
  TaskPointer pop(const AnyContext& context) override {
    if constexpr (requires(Context given) {
                    requires is_task_of<decltype(real.pop(given)), Item>;
                  }) {
      return hide(real.pop(real_context<Later>(context)));
    }
    not_written("Task<T> Queue<T>::pop(Context context)");
  }
  bool try_push(Item item) override {
    if constexpr (requires { !real.try_push(Item{""}); }) return real.try_push(std::move(item));
    not_written("bool Queue<T>::try_push(T item)");
  }
  std::optional<Item> try_pop() override {
    if constexpr (requires { real.try_pop().has_value(); }) return real.try_pop();
    not_written("std::optional<T> Queue<T>::try_pop()");
  }

  ::Queue<Deferred<Item, Later>> real;
};

// As a lambda is that has been given a std::unique_ptr, and says `mutable`.
template <class Result>
struct BlockingCall {
  Result operator()() {
    if constexpr (std::is_void_v<Result>) {
      (*work)();
    } else {
      return *(*work)();
    }
  }

  std::unique_ptr<std::function<std::optional<Item>()>> work;
};

template <class Later>
struct Waits final : AnyWaits {
  using Context = RealContext<Later>;

  TaskPointer sleep_for(const AnyContext& context, Clock::duration delay) const override {
    if constexpr (requires {
                    requires has_context<Later>;
                    requires is_task_of<decltype(::sleep_for(std::declval<Context>(), delay)),
                                        void>;
                  }) {
      return hide(::sleep_for(real_context<Later>(context), Clock::duration{delay}));
    }
    not_written("Task<> sleep_for(Context context, Clock::duration delay)");
  }
  std::unique_ptr<AnyCondition> condition() const override {
    if constexpr (has_context<Later> && requires { Deferred<::Condition, Later>(); }) {
      return std::unique_ptr<AnyCondition>{new ConditionAdapter<Later>};
    }
    not_written("class Condition");
  }
  std::unique_ptr<AnySocket> socket(Reactor& reactor, net::Descriptor owned) const override {
    if constexpr (has_context<Later> &&
                  requires { Deferred<::AsyncSocket, Later>(reactor, net::Descriptor{}); }) {
      return std::unique_ptr<AnySocket>{new SocketAdapter<Later>{reactor, std::move(owned)}};
    }
    not_written("AsyncSocket::AsyncSocket(Reactor& reactor, net::Descriptor descriptor)");
  }
  std::unique_ptr<AnyQueue> queue(std::size_t capacity) const override {
    if constexpr (has_context<Later> && requires { ::Queue<Deferred<Item, Later>>(capacity); }) {
      return std::unique_ptr<AnyQueue>{new QueueAdapter<Later>{capacity}};
    }
    not_written("Queue<T>::Queue(std::size_t capacity)");
  }

  template <class Result>
  static TaskPointer run_blocking_for(const AnyContext& context, BlockingCall<Result> call) {
    if constexpr (requires(Context given) {
                    requires has_context<Later>;
                    requires is_task_of<decltype(::run_blocking(given, std::move(call))), Result>;
                  }) {
      return hide(::run_blocking(real_context<Later>(context), std::move(call)));
    }
    not_written("template <class Work> Task<R> run_blocking(Context context, Work work)",
                "R is what work() returns, and may be void. The work cannot be copied.");
  }
  TaskPointer run_blocking(const AnyContext& context, std::function<std::optional<Item>()> work,
                           bool gives_item) const override {
    auto owned = std::make_unique<decltype(work)>(std::move(work));
    return gives_item ? run_blocking_for(context, BlockingCall<Item>{std::move(owned)})
                      : run_blocking_for(context, BlockingCall<void>{std::move(owned)});
  }
};

// NOLINTNEXTLINE(misc-definitions-in-headers): a program has one answer, so this is included once.
const AnyWaits& waits() {
  static const Waits<void> adapter;
  return adapter;
}

}  // namespace unblock_checks
