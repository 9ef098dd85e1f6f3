// A block of code that may start tasks, and does not end until they all have.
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
  Context context() const { return context_; }

 private:
  using Children = std::map<std::uint64_t, Task<>>;
  friend Task<> with_scope(Context context, std::function<Task<>(Scope&)> body);

  explicit Scope(Context context) : context_{context} {}

  template <class Child>
  Task<> look_after(std::optional<Child> child, std::uint64_t id) {
    const Context own = context();
    co_await Yield{own.reactor};  // Or a chain of children would each run inside the one before.
    try {
      co_await (*child)(own);
    } catch (...) {
      if (!first_error_) first_error_ = std::current_exception();
    }
    child.reset();
    // A running frame cannot be freed, so the next child to end frees this one.
    last_ended_ = children_.extract(id);
    if (children_.empty()) emptied_.notify_one();
  }

  Context context_;
  std::exception_ptr first_error_;
  Condition emptied_;
  std::uint64_t last_id_ = 0;
  Children::node_type last_ended_;
  Children children_;  // Last, so that they are destroyed while the rest is still there.
};

inline Task<> with_scope(Context context, std::function<Task<>(Scope&)> body) {
  Scope scope{context};
  scope.start([&](const Context&) { return body(scope); });
  while (!scope.children_.empty()) co_await scope.emptied_.wait(context);
  if (scope.first_error_) std::rethrow_exception(scope.first_error_);
}
