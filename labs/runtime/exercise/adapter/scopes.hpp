// The answer's scopes, stop requests, deadlines and HostLimit, for the checks.
#pragma once

#include "waits.hpp"

namespace unblock_checks {

// A function that gives a Task<T>, as a lambda is that cannot be copied and says `mutable`.
template <class T, class Later>
class Work {
 public:
  explicit Work(AnyWork work) : work_{std::move(work)} {}
  Work(Work&& other) noexcept : work_{std::exchange(other.work_, nullptr)} {
    if (!other.has_been_called_) return;
    is_wrong(
        "A function was moved after it had been called. If it is a lambda and a coroutine, its "
        "task\n"
        "still points at the old place for its captures. Put it where it will stay, and then call "
        "it.");
  }

  RealTask<T, Later> operator()(const RealContext<Later>& context) {
    if (!work_) is_wrong("A function was called after it had been moved from.");
    has_been_called_ = true;
    return take<Deferred<T, Later>>(*work_(context));
  }

 private:
  AnyWork work_;
  bool has_been_called_ = false;
};

template <class Later>
struct SwitchAdapter final : AnySwitch {
  explicit SwitchAdapter(const RealContext<Later>& parent) : real(parent) {}

  AnyContext context() override {
    if constexpr (requires { RealContext<Later>{real.context()}; }) return real.context();
    not_written("Context StopSwitch::context()");
  }
  void request_stop() override {
    if constexpr (requires { real.request_stop(); }) return void(real.request_stop());
    not_written("void StopSwitch::request_stop()");
  }

  Deferred<::StopSwitch, Later> real;
};

template <class Later>
struct HostLimitAdapter final : AnyHostLimit {
  TaskPointer run(const AnyContext& context, const std::string& host, AnyWork work) override {
    if constexpr (requires(RealContext<Later> given) {
                    requires is_task_of<decltype(real.run(given, host, Work<Item, Later>{work})),
                                        Item>;
                  }) {
      return hide(real.run(real_context<Later>(context), std::string{host},
                           Work<Item, Later>{std::move(work)}));
    }
    not_written(
        "template <class Work> Task<T> HostLimit::run(Context context, std::string host, Work "
        "work)",
        "Task<T> is what work(context) returns.");
  }

  Deferred<::HostLimit, Later> real;
};

template <class Later>
struct Scopes final : AnyScopes {
  using Context = RealContext<Later>;
  using Scope = Deferred<::Scope, Later>;
  using Stopped = Deferred<::Stopped, Later>;

  struct Body {
    RealTask<void, Later> operator()(Scope& scope) const {
      return take<Deferred<void, Later>>(*body(&scope));
    }
    std::function<TaskPointer(void*)> body;
  };

  TaskPointer with_scope(const AnyContext& context,
                         std::function<TaskPointer(void*)> body) const override {
    if constexpr (requires {
                    requires has_context<Later> && is_written<Scope>;
                    requires is_task_of<decltype(::with_scope(std::declval<Context>(), Body{})),
                                        void>;
                  }) {
      return hide(::with_scope(real_context<Later>(context), Body{std::move(body)}));
    }
    not_written("Task<> with_scope(Context context, std::function<Task<>(Scope&)> body)");
  }
  void start(void* scope, AnyWork child) const override {
    if constexpr (requires(Scope& real) {
                    requires has_context<Later>;
                    real.start(Work<void, Later>{child});
                  }) {
      return void(static_cast<Scope*>(scope)->start(Work<void, Later>{std::move(child)}));
    }
    not_written("template <class Child> void Scope::start(Child child)",
                "The function may be one that cannot be copied, which std::function refuses.");
  }
  AnyContext context_of(void* scope) const override {
    if constexpr (requires(Scope& real) { Context{real.context()}; }) {
      return static_cast<Scope*>(scope)->context();
    }
    not_written("Context Scope::context()");
  }
  void request_stop(void* scope) const override {
    if constexpr (requires(Scope& real) { real.request_stop(); }) {
      return void(static_cast<Scope*>(scope)->request_stop());
    }
    not_written("void Scope::request_stop()");
  }

  std::exception_ptr stopped() const override {
    if constexpr (requires { Stopped{}; }) return std::make_exception_ptr(Stopped{});
    not_written("struct Stopped {}");
  }
  bool is_stopped(const std::exception_ptr& error) const override {
    if constexpr (is_written<Stopped>) {
      try {
        std::rethrow_exception(error);
      } catch (const Stopped&) {
        return true;
      } catch (...) {
        return false;
      }
    }
    return false;
  }
  bool stop_requested(const AnyContext& context) const override {
    if constexpr (requires(const Context& real) { real.stop.stop_requested(); }) {
      return std::any_cast<Context>(&context)->stop.stop_requested();
    }
    not_written("context.stop.stop_requested()", "It must work on a const Context.");
  }
  void throw_if_stopped(const AnyContext& context) const override {
    if constexpr (requires(const Context& real) { real.throw_if_stopped(); }) {
      return std::any_cast<Context>(&context)->throw_if_stopped();
    }
    not_written("void Context::throw_if_stopped() const");
  }
  std::unique_ptr<AnySwitch> stop_switch(const AnyContext& parent) const override {
    if constexpr (requires(const Context& real) { Deferred<::StopSwitch, Later>(real); }) {
      return std::unique_ptr<AnySwitch>{new SwitchAdapter<Later>{real_context<Later>(parent)}};
    }
    not_written("StopSwitch::StopSwitch(const Context& parent)");
  }

  template <class T>
  static TaskPointer with_deadline_for(const AnyContext& context, Clock::duration timeout,
                                       AnyWork& work) {
    if constexpr (requires(Context given) {
                    requires has_context<Later>;
                    requires is_task_of<
                        decltype(::with_deadline(given, timeout, Work<T, Later>{work})), T>;
                  }) {
      return hide(::with_deadline(real_context<Later>(context), Clock::duration{timeout},
                                  Work<T, Later>{std::move(work)}));
    }
    not_written(
        "template <class Work> Task<T> with_deadline(Context context, Clock::duration timeout, "
        "Work work)",
        "Task<T> is what work(context) returns, and T may be void.");
  }
  TaskPointer with_deadline(const AnyContext& context, Clock::duration timeout, AnyWork work,
                            bool gives_item) const override {
    return gives_item ? with_deadline_for<Item>(context, timeout, work)
                      : with_deadline_for<void>(context, timeout, work);
  }
  std::unique_ptr<AnyHostLimit> host_limit() const override {
    if constexpr (has_context<Later> && requires { Deferred<::HostLimit, Later>(); }) {
      return std::unique_ptr<AnyHostLimit>{new HostLimitAdapter<Later>};
    }
    not_written("class HostLimit");
  }
};

// NOLINTNEXTLINE(misc-definitions-in-headers): a program has one answer, so this is included once.
const AnyScopes& scopes() {
  static const Scopes<void> adapter;
  return adapter;
}

}  // namespace unblock_checks
