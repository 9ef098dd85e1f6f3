// Your own runtime, as far as stage 4.
#pragma once

#include <map>

#include "spoilers/3.hpp"

class Scope {
 public:
  template <class Child>
  void start(Child child) {
    const long id = ++last_id_;
    children_.emplace(id, look_after<Child>(std::move(child), id)).first->second.start();
  }
  Context context() const { return context_; }

 private:
  friend Task<> with_scope(Context context, std::function<Task<>(Scope&)> body);

  explicit Scope(Context context) : context_{context} {}

  template <class Child>
  Task<> look_after(std::optional<Child> child, long id) {
    try {
      co_await (*child)(context());
    } catch (...) {
      if (!first_error_) first_error_ = std::current_exception();
    }
    child.reset();
    last_ended_ = children_.extract(id);
    if (children_.empty()) emptied_.notify_one();
  }

  Context context_;
  std::exception_ptr first_error_;
  Condition emptied_;
  long last_id_ = 0;
  std::map<long, Task<>>::node_type last_ended_;
  std::map<long, Task<>> children_;
};

inline Task<> with_scope(Context context, std::function<Task<>(Scope&)> body) {
  Scope scope{context};
  scope.start([&](Context) { return body(scope); });
  while (!scope.children_.empty()) co_await scope.emptied_.wait(context);
  if (scope.first_error_) std::rethrow_exception(scope.first_error_);
}
