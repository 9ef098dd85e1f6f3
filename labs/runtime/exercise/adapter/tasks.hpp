// The answer's Task, Context and run_task, for the checks.
#pragma once

#include <type_traits>

#include "../checks/any_runtime.hpp"
#include "unwritten.hpp"

namespace unblock_checks {

template <class T, class Later>
using RealTask = ::Task<Deferred<T, Later>>;
template <class Later>
using RealContext = Deferred<::Context, Later>;

template <class T>
concept is_awaitable = requires(T task) { std::forward<T>(task).operator co_await(); } ||
                       requires(T task) { operator co_await(std::forward<T>(task)); } ||
                       requires(T task) { task.await_ready(); };

template <class Later>
constexpr bool can_await =
    is_awaitable<RealTask<void, Later>> && is_awaitable<RealTask<void, Later>&> &&
    is_awaitable<RealTask<Item, Later>> && is_awaitable<RealTask<Item, Later>&> &&
    std::is_move_constructible_v<RealTask<void, Later>>;

struct Lack {
  const char* what = nullptr;
  const char* why = "";
};

// The first of the compiler's hooks that a Task<T> lacks.
template <class T>
constexpr Lack missing_hook() {
  if constexpr (!is_written<::Task<T>>) {
    return {"template <class T = void> class Task"};
  } else if constexpr (!requires { sizeof(typename ::Task<T>::promise_type); }) {
    return {"A public struct promise_type, inside Task,",
            "The compiler looks for that name in a coroutine's return type."};
  } else {
    using Promise = typename ::Task<T>::promise_type;
    if (!requires(Promise promise) { promise.get_return_object(); }) {
      return {"Task promise_type::get_return_object()", "It makes what the caller is given."};
    }
    if (!requires(Promise promise) { promise.initial_suspend().await_ready(); }) {
      return {"promise_type::initial_suspend()",
              "It returns an awaiter, which says whether the body waits to be started."};
    }
    if (std::is_void_v<T> && !requires(Promise promise) { promise.return_void(); }) {
      return {"void promise_type::return_void()", "A Task<> calls it when its body ends."};
    }
    if (!requires(Promise promise) { promise.unhandled_exception(); }) {
      return {"void promise_type::unhandled_exception()", "It is called if the body throws."};
    }
    if (!requires(Promise promise) { requires noexcept(promise.final_suspend().await_ready()); }) {
      return {"promise_type::final_suspend() noexcept",
              "It returns an awaiter, which says whether the frame stays when the body has ended.\n"
              "It must be noexcept, and so must that awaiter's three functions."};
    }
    if (!std::is_void_v<T> && !requires(Promise promise) { promise.return_value(Item{""}); }) {
      return {"void promise_type::return_value(T value)",
              "co_return calls it, unless T is void. The value may be one that cannot be copied."};
    }
    return {};
  }
}

// Stages 2 and up need all of stage 1.
template <class Later>
constexpr bool has_tasks = [] {
  if constexpr (missing_hook<Deferred<void, Later>>().what != nullptr ||
                missing_hook<Deferred<Item, Later>>().what != nullptr) {
    return false;
  } else {
    return can_await<Later>;
  }
}();

template <class Later>
constexpr bool has_context = requires(Reactor& reactor) {
  requires has_tasks<Later>;
  requires std::is_copy_constructible_v<decltype(RealContext<Later>{reactor})>;
};

template <class T>
class Holder final : public AnyTask {
 public:
  // Not from a Task itself, since the first checks must not move one.
  explicit Holder(const auto& make) : task(make()) {}

  bool gives_item() const override { return !std::is_void_v<T>; }
  void start() override {
    if constexpr (requires { task.start(); }) return void(task.start());
    not_written("void Task::start()");
  }
  bool is_done() override {
    if constexpr (requires { task.is_done(); }) return task.is_done();
    not_written("bool Task::is_done()");
  }
  std::optional<Item> result() override {
    if constexpr (std::is_void_v<T> && requires { task.result(); }) {
      task.result();
      return std::nullopt;
    } else if constexpr (requires { Item{std::move(task.result())}; }) {
      return std::move(task.result());
    }
    not_written("T Task::result()");
  }
  TaskPointer moved() override {
    if constexpr (std::is_move_constructible_v<::Task<T>>) {
      return TaskPointer{new Holder{[&] { return ::Task<T>(std::move(task)); }}};
    }
    not_written("Task::Task(Task&& other)");
  }

  ::Task<T> task;
};

template <class T>
TaskPointer hide(::Task<T> task) {
  return TaskPointer{new Holder<T>{[&] { return std::move(task); }}};
}
template <class T>
::Task<T>& real(AnyTask& task) {
  return static_cast<Holder<T>&>(task).task;
}
template <class T>
::Task<T> take(AnyTask& task) {
  return std::move(real<T>(task));
}
// A copy that is gone when the call returns, so that a reference which is kept to it is caught.
template <class Later>
RealContext<Later> real_context(const AnyContext& context) {
  return *std::any_cast<RealContext<Later>>(&context);
}

struct Park : std::suspend_always {
  void await_suspend(std::coroutine_handle<> task) const { *waiter = task; }
  std::coroutine_handle<>* waiter;
};

template <class T>
::Task<T> perform(Script script) {
  Exchange& wanted = script.exchange();
  while (script.go_on()) {
    try {
      if (wanted.task == nullptr) {
        const Park park{{}, wanted.gate_waiter};
        co_await park;
      } else if constexpr (!has_tasks<T>) {
        not_written("co_await of a Task",
                    "It must work for a Task<> and a Task<T>, with a name or without one.");
      } else if (wanted.is_temporary && wanted.task->gives_item()) {
        wanted.item.emplace(co_await take<Deferred<Item, T>>(*wanted.task));
      } else if (wanted.is_temporary) {
        co_await take<Deferred<void, T>>(*wanted.task);
      } else if (wanted.task->gives_item()) {
        auto& named = real<Deferred<Item, T>>(*wanted.task);
        wanted.item.emplace(co_await named);
      } else {
        auto& named = real<Deferred<void, T>>(*wanted.task);
        co_await named;
      }
    } catch (...) {
      wanted.error = std::current_exception();
    }
  }
  if constexpr (std::is_void_v<T>) {
    co_return;
  } else {
    co_return std::move(*wanted.item);
  }
}

template <class T>
TaskPointer perform_if_written(Script& script) {
  if constexpr (missing_hook<T>().what == nullptr) {
    return TaskPointer{new Holder<T>{[&] { return perform<T>(std::move(script)); }}};
  }
  not_written(missing_hook<T>().what, missing_hook<T>().why);
}

template <class Later>
struct Tasks final : AnyTasks {
  TaskPointer perform(Script script, bool gives_item) const override {
    return gives_item ? perform_if_written<Deferred<Item, Later>>(script)
                      : perform_if_written<Deferred<void, Later>>(script);
  }
  bool can_be_copied() const override {
    return requires(const RealTask<void, Later>& task) { RealTask<void, Later>(task); };
  }
  AnyContext context(Reactor& reactor) const override {
    if constexpr (has_context<Later>) return RealContext<Later>{reactor};
    if (!has_tasks<Later>) not_written("Stage 1's Task");
    not_written("struct Context { Reactor& reactor; }", "Context{reactor} must make one.");
  }
  std::optional<Item> run_task(Reactor& reactor, TaskPointer task) const override {
    if constexpr (requires(RealTask<void, Later> plain, RealTask<Item, Later> giving) {
                    ::run_task(reactor, std::move(plain));
                    Item{::run_task(reactor, std::move(giving))};
                  }) {
      if (task->gives_item()) return ::run_task(reactor, take<Deferred<Item, Later>>(*task));
      ::run_task(reactor, take<Deferred<void, Later>>(*task));
      return std::nullopt;
    }
    not_written("template <class T> T run_task(Reactor& reactor, Task<T> task)");
  }
};

// NOLINTNEXTLINE(misc-definitions-in-headers): a program has one answer, so this is included once.
const AnyTasks& tasks() {
  static const Tasks<void> adapter;
  return adapter;
}

}  // namespace unblock_checks
