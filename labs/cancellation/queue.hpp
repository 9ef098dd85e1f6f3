// A queue of limited length between tasks: a full one makes its producers wait.
#pragma once

#include <deque>

#include "coroutines/condition.hpp"

// An item is never handed to a sleeping task, which might be stopped before it had it. It stays
// here until a running task takes it.
template <class T>
class Queue {
 public:
  explicit Queue(std::size_t capacity) : capacity_{capacity} {}  // At least 1.

  // If it throws Stopped, the item was not added.
  Task<> push(Context context, T item) {
    context.throw_if_stopped();
    while (items_.size() == capacity_) co_await has_room_.wait(context);
    try_push(std::move(item));
  }
  // If it throws Stopped, no item was taken.
  Task<T> pop(Context context) {
    context.throw_if_stopped();
    while (items_.empty()) co_await has_items_.wait(context);
    co_return try_pop().value();
  }

  bool try_push(T item) {
    if (items_.size() == capacity_) return false;
    items_.push_back(std::move(item));
    has_items_.notify_one();
    return true;
  }
  std::optional<T> try_pop() {
    if (items_.empty()) return std::nullopt;
    std::optional<T> item = std::move(items_.front());
    items_.pop_front();
    has_room_.notify_one();
    return item;
  }

 private:
  std::size_t capacity_;
  std::deque<T> items_;
  Condition has_items_;
  Condition has_room_;
};
