// A queue of limited length between tasks: a full one makes its producers wait.
#pragma once

#include <deque>

#include "semaphore.hpp"

namespace unblock {

struct QueueClosed : std::runtime_error {
  QueueClosed() : std::runtime_error{"the queue is closed"} {}
};

// One semaphore counts the items, and another the room. An item is never handed to a sleeping task,
// which might be destroyed before it had it. It stays here until a running task takes it.
template <class T>
class Queue {
 public:
  explicit Queue(std::size_t capacity) : room_{capacity, "room in a queue"} {
    if (capacity == 0) throw std::invalid_argument{"a queue needs room for at least one item"};
  }

  // If it throws, the item was not added.
  Task<> push(Context context, T item) {
    if (is_closed_) throw QueueClosed{};
    co_await room_.wait_for_a_permit(context);
    add(std::move(item));
  }
  // If it throws, no item was taken.
  Task<T> pop(Context context) {
    if (is_closed_ && filled_.available() == 0) throw QueueClosed{};
    co_await filled_.wait_for_a_permit(context);
    co_return take();
  }

  // These leave alone the room, or the item, that is kept for a task which has been woken.
  bool try_push(T item) {
    if (is_closed_ || room_.available() == 0) return false;
    add(std::move(item));
    return true;
  }
  std::optional<T> try_pop() {
    if (filled_.available() == 0) return std::nullopt;
    return take();
  }

  // From now on push throws QueueClosed. So does pop, once the items that are here have gone.
  void close() {
    is_closed_ = true;
    room_.waiters_.fail_all(std::make_exception_ptr(QueueClosed{}));
    filled_.waiters_.fail_waiters(std::make_exception_ptr(QueueClosed{}));
  }

 private:
  void add(T&& item) {
    items_.push_back(std::move(item));
    --room_.permits_;
    filled_.release();
  }
  T take() {
    T item = std::move(items_.front());
    items_.pop_front();
    --filled_.permits_;
    room_.release();
    return item;
  }

  std::deque<T> items_;
  Semaphore room_;
  Semaphore filled_{0, "an item from a queue"};
  bool is_closed_ = false;
};

}  // namespace unblock
