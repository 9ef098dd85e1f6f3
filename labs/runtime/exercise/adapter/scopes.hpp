// What proxy.hpp declares of scopes and stop requests, and of all that is built on them.
#pragma once

#include <tuple>

#include "scope/at_exit.hpp"
#include "tasks.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): a program has one answer, so this is included once.
namespace unblock_checks {

// A function that gives a Task<T>, as a lambda is that cannot be copied and says `mutable`.
template <class T, class Later>
class Work {
 public:
  explicit Work(Job<T> job) : job_{std::make_shared<Job<T>>(std::move(job))} {}
  Work(Work&& other) noexcept : job_{std::move(other.job_)} {
    if (!other.has_been_called_) return;
    is_wrong(
        "A function was moved after it had been called. If it is a lambda and a coroutine, its "
        "task\n"
        "still points at the old place for its captures. Put it where it will stay, and then call "
        "it.");
  }

  RealTask<T, Later> operator()(const RealContext<Later>& context) {
    if (!job_) is_wrong("A function was called after it had been moved from.");
    has_been_called_ = true;
    Script::function_being_called = job_;
    const AtExit forget{[] { Script::function_being_called.reset(); }};
    return take<LATER(T)>(*(*job_)(Context{std::any{context}}).real);
  }

 private:
  std::shared_ptr<Job<T>> job_;
  bool has_been_called_ = false;
};

template <class Later>
struct Body {
  RealTask<void, Later> operator()(LATER(::Scope) & scope) const {
    return take<LATER(void)>(*body(Scope{&scope}).real);
  }

  std::function<Task<>(Scope)> body;
};

Task<> with_scope(const Context& context, std::function<Task<>(Scope)> body) {
  return IF_WRITTEN(Task<>,
                    "Task<> with_scope(Context context, std::function<Task<>(Scope&)> body)",
                    hide(::with_scope(REAL_CONTEXT, Body<Later>{std::move(body)})));
}
void Scope::start(Job<> child) const {
  IF_WRITTEN(void,
             "template <class Child> void Scope::start(Child child)\n"
             "The function may be one that cannot be copied, which std::function refuses.",
             REAL(::Scope).start(Work<void, Later>{std::move(child)}));
}
Context Scope::context() const {
  return IF_WRITTEN(Context, "Context Scope::context()",
                    std::any{RealContext<Later>{REAL(::Scope).context()}});
}
void Scope::request_stop() const {
  IF_WRITTEN(void, "void Scope::request_stop()", REAL(::Scope).request_stop());
}

std::exception_ptr stopped() {
  return IF_WRITTEN(std::exception_ptr, "struct Stopped {}",
                    std::make_exception_ptr(LATER(::Stopped){}));
}

bool is_stopped(const std::exception_ptr& error) {
  using Caught = std::conditional_t<is_written<::Stopped>, ::Stopped, std::nullptr_t>;
  try {
    std::rethrow_exception(error);
  } catch (const Caught&) {
    return true;
  } catch (...) {
    return false;
  }
}

bool Context::stop_requested() const {
  return IF_WRITTEN(bool, "context.stop.stop_requested()\nIt must work on a const Context.",
                    std::any_cast<const RealContext<Later>&>(real).stop.stop_requested());
}
void Context::throw_if_stopped() const {
  IF_WRITTEN(void, "void Context::throw_if_stopped() const",
             std::any_cast<const RealContext<Later>&>(real).throw_if_stopped());
}

StopSwitch::StopSwitch(const Context& context)
    : real_{IF_WRITTEN(Owner, "StopSwitch::StopSwitch(const Context& parent)",
                       new LATER(::StopSwitch)(REAL_CONTEXT))} {}

Context StopSwitch::context() const {
  return IF_WRITTEN(Context, "Context StopSwitch::context()",
                    std::any{RealContext<Later>{REAL(::StopSwitch).context()}});
}
void StopSwitch::request_stop() {
  IF_WRITTEN(void, "void StopSwitch::request_stop()", REAL(::StopSwitch).request_stop());
}

template <class T>
Task<T> with_deadline(const Context& context, Clock::duration timeout,
                      std::type_identity_t<Job<T>> work) {
  return IF_WRITTEN(
      Task<T>,
      "template <class Work> Task<T> with_deadline(Context, Clock::duration timeout, Work work)\n"
      "Task<T> is what work(context) returns, and T may be void.",
      hide(::with_deadline(REAL_CONTEXT, Clock::duration{timeout},
                           Work<T, Later>{std::move(work)})));
}
template Task<> with_deadline(const Context&, Clock::duration, Job<>);
template Task<Item> with_deadline(const Context&, Clock::duration, Job<Item>);

HostLimit::HostLimit() : real_{IF_WRITTEN(Owner, "class HostLimit", new LATER(::HostLimit))} {}

Task<Item> HostLimit::run(const Context& context, const std::string& host, Job<Item> work) {
  return IF_WRITTEN(
      Task<Item>,
      "template <class Work> Task<T> HostLimit::run(Context context, std::string host, Work work)\n"
      "Task<T> is what work(context) returns.",
      hide(REAL(::HostLimit)
               .run(REAL_CONTEXT, std::string{host}, Work<Item, Later>{std::move(work)})));
}

Task<> serve_chat(const Context& context, net::Descriptor listener, const ChatLimits& limits) {
  return IF_WRITTEN(
      Task<>, "Task<> serve_chat(Context context, net::Descriptor listener, ChatLimits limits)",
      hide(::serve_chat(REAL_CONTEXT, std::move(listener), ChatLimits{limits})));
}

Task<Item> fetch_within(const Context& context, const http::Request& request,
                        Clock::duration timeout) {
  return IF_WRITTEN(
      Task<Item>,
      "Task<news::Articles> fetch_within(Context, http::Request request, Clock::duration timeout)",
      hide(as_item<news::Articles>(
          ::fetch_within(REAL_CONTEXT, http::Request{request}, Clock::duration{timeout}))));
}

// Gives the work's item as a type of another kind.
template <class Later>
struct BoxedWork {
  RealTask<std::unique_ptr<Item>, Later> operator()(RealContext<Later> context) {
    Item item = co_await work(context);
    co_return std::make_unique<Item>(std::move(item));
  }

  Work<Item, Later> work;
};

auto both_in_words(auto race) -> RealTask<Item, decltype(std::get<1>(race.result()).has_value())> {
  const auto both = co_await race;
  const auto& [a, b] = both;
  const std::string words = (a ? a->text : "nothing") + " and " + (b ? (*b)->text : "nothing");
  co_return Item{words};
}

Task<Item> first_of(const Context& context, Job<Item> f, Job<Item> g) {
  return IF_WRITTEN(
      Task<Item>,
      "template <class F, class G> first_of(Context context, F f, G g)\n"
      "It gives a Task of a std::tuple or a std::pair, of two std::optionals.",
      hide(both_in_words(::first_of(REAL_CONTEXT, Work<Item, Later>{std::move(f)},
                                    BoxedWork<Later>{Work<Item, Later>{std::move(g)}}))));
}

}  // namespace unblock_checks
// NOLINTEND(misc-definitions-in-headers)
