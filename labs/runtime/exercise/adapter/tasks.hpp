// What proxy.hpp declares of Task, Context and run_task, as calls of the answer.
#pragma once

#include <type_traits>

#include "../checks/proxy.hpp"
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

// The first of the compiler's hooks that a Task<T> lacks.
template <class T>
constexpr const char* missing_hook() {
  if constexpr (!is_written<::Task<T>>) {
    return "template <class T = void> class Task";
  } else if constexpr (!requires { sizeof(typename ::Task<T>::promise_type); }) {
    return "A public struct promise_type, inside Task,\n"
           "The compiler looks for that name in a coroutine's return type.";
  } else {
    using Promise = typename ::Task<T>::promise_type;
    if (!requires(Promise promise) { promise.get_return_object(); }) {
      return "Task promise_type::get_return_object()\n"
             "It makes what the caller is given.";
    }
    if (!requires(Promise promise) { promise.initial_suspend().await_ready(); }) {
      return "promise_type::initial_suspend()\n"
             "It returns an awaiter, which says whether the body waits to be started.";
    }
    if (std::is_void_v<T> && !requires(Promise promise) { promise.return_void(); }) {
      return "void promise_type::return_void()\n"
             "A Task<> calls it when its body ends.";
    }
    if (!requires(Promise promise) { promise.unhandled_exception(); }) {
      return "void promise_type::unhandled_exception()\n"
             "It is called if the body throws.";
    }
    if (!requires(Promise promise) { requires noexcept(promise.final_suspend().await_ready()); }) {
      return "promise_type::final_suspend() noexcept\n"
             "It returns an awaiter, which says whether the frame stays when the body has ended.\n"
             "It must be noexcept, and so must that awaiter's three functions.";
    }
    if (!std::is_void_v<T> && !requires(Promise promise) { promise.return_value(Item{""}); }) {
      return "void promise_type::return_value(T value)\n"
             "co_return calls it, unless T is void. The value may be one that cannot be copied.";
    }
    return nullptr;
  }
}

// Stages 2 and up need all of stage 1.
template <class Later>
constexpr bool has_tasks = [] {
  if constexpr (missing_hook<Deferred<void, Later>>() != nullptr ||
                missing_hook<Deferred<Item, Later>>() != nullptr) {
    return false;
  } else {
    return can_await<Later>;
  }
}();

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
Task<T> hide(::Task<T> task) {
  return Task<T>{TaskPointer{new Holder<T>{[&] { return std::move(task); }}}};
}
template <class T>
RealTask<Item, T> as_item(::Task<T> task) {
  co_return Item{co_await task};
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
  requires has_tasks<Later> && is_written<RealContext<Later>>
RealContext<Later> real_context(const Context& context) {
  return *std::any_cast<RealContext<Later>>(&context.real);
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
        not_written(
            "co_await of a Task\n"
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
TaskPointer hold_script(Script script) {
  if constexpr (missing_hook<T>() == nullptr) {
    return TaskPointer{new Holder<T>{[&] { return perform<T>(std::move(script)); }}};
  } else {
    not_written(missing_hook<T>());
  }
}
template TaskPointer hold_script<void>(Script);
template TaskPointer hold_script<Item>(Script);

// NOLINTBEGIN(misc-definitions-in-headers): a program has one answer, so this is included once.
bool can_task_be_copied() {
  return []<class Later = void>() {
    return requires(const RealTask<void, Later>& task) { RealTask<void, Later>(task); };
  }
  ();
}

Context::Context(Reactor& reactor) {
  if (!has_tasks<void>) not_written("Stage 1's Task");
  real =
      IF_WRITTEN(std::any, "struct Context { Reactor& reactor; }\nContext{reactor} must make one.",
                 RealContext<Later>{reactor});
}
// NOLINTEND(misc-definitions-in-headers)

template <class T>
T run_task(Reactor& reactor, Task<T> task) {
  return IF_WRITTEN(T, "template <class T> T run_task(Reactor& reactor, Task<T> task)",
                    ::run_task(reactor, take<LATER(T)>(*task.real)));
}
template void run_task(Reactor&, Task<>);
template Item run_task(Reactor&, Task<Item>);

}  // namespace unblock_checks
