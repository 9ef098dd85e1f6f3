// A block of code that may start tasks, and does not end until they all have. If one throws, the
// rest are asked to stop.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <utility>

class Scope {
 public:
  template <class Child>
  void start(Child child) {
    const std::uint64_t id = ++last_id_;
    children_.emplace(id, look_after<Child>(std::move(child), id));
    children_.at(id).start();
  }
  void request_stop() { switch_.request_stop(); }
  Context context() const { return switch_.context(); }

 private:
  using Children = std::map<std::uint64_t, Task<>>;
  friend Task<> with_scope(Context context, std::function<Task<>(Scope&)> body);

  explicit Scope(const Context& parent) : switch_{parent} {}

  template <class Child>
  Task<> look_after(std::optional<Child> child, std::uint64_t id) {
    const Context own = context();
    co_await Yield{own.reactor};  // Or a chain of children would each run inside the one before.
    try {
      co_await (*child)(own);
    } catch (const Stopped&) {
      was_cut_short_ = true;
    } catch (...) {
      if (!first_error_) first_error_ = std::current_exception();
      request_stop();
    }
    child.reset();
    // A running frame cannot be freed, so the next child to end frees this one.
    last_ended_ = children_.extract(id);
    if (children_.empty()) emptied_.notify_one();
  }

  StopSwitch switch_;
  bool was_cut_short_ = false;
  std::exception_ptr first_error_;
  Condition emptied_;
  std::uint64_t last_id_ = 0;
  Children::node_type last_ended_;
  Children children_;  // Last, so that they are destroyed while the rest is still there.
};

inline Task<> with_scope(Context context, std::function<Task<>(Scope&)> body) {
  Scope scope{context};
  scope.start([&](const Context&) { return body(scope); });
  const Context shielded{context.reactor};
  while (!scope.children_.empty()) co_await scope.emptied_.wait(shielded);
  if (scope.first_error_) std::rethrow_exception(scope.first_error_);
  if (scope.was_cut_short_) context.throw_if_stopped();
}
