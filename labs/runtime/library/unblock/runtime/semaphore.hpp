// So many permits, for which tasks wait in the order in which they came. With one, it is a lock.
#pragma once

#include "condition.hpp"

namespace unblock {

template <class T>
class Queue;

// A permit that is released is kept for the task that it wakes, so nobody can overtake that one.
class Semaphore {
 public:
  explicit Semaphore(std::size_t permits, const char* subject = "a semaphore's permit")
      : permits_{permits}, waiters_{subject} {}

  // If it throws, it has taken no permit.
  Task<> acquire(Context context) {
    co_await wait_for_a_permit(context);
    --permits_;
  }
  bool try_acquire() {
    if (available() == 0) return false;
    --permits_;
    return true;
  }
  void release() {
    ++permits_;
    waiters_.notify_one();
  }

  // Those that are neither held nor kept for anyone.
  std::size_t available() const { return permits_ - waiters_.chosen_count(); }

 private:
  // A queue waits here itself, to save itself a second frame for each item.
  template <class T>
  friend class Queue;

  Condition::Wait wait_for_a_permit(Context context) {
    return waiters_.wait_unless(context, available() > 0);
  }

  std::size_t permits_;
  Condition waiters_;
};

}  // namespace unblock
