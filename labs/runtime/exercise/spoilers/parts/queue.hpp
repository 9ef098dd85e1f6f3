// A fair semaphore, and two things that are made of it: a bounded queue, and a limit for each host.
#pragma once

#include <deque>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

// A count of permits, which tasks are given in the order in which they asked.
class Semaphore {
 public:
  explicit Semaphore(std::size_t permits) : permits_{permits} {}

  // A task stays in line until it has its permit, and calls the next however it leaves.
  Task<> acquire(Context context) {
    context.throw_if_stopped();
    Condition called;
    const auto position = waiters_.insert(waiters_.end(), &called);
    const AtExit leave{[&] {
      waiters_.erase(position);
      call_the_first();
    }};
    co_await Yield{context.reactor};  // Or a task that never has to wait would keep the thread.
    while (position != waiters_.begin() || permits_ == 0) co_await called.wait(context);
    --permits_;
  }
  bool try_acquire() {
    if (permits_ <= waiters_.size()) return false;
    --permits_;
    return true;
  }
  void release() {
    ++permits_;
    call_the_first();
  }

 private:
  void call_the_first() {
    if (permits_ > 0 && !waiters_.empty()) waiters_.front()->notify_one();
  }

  std::size_t permits_;
  std::list<Condition*> waiters_;
};

// An item stays here until a running task takes it, so a task that is stopped loses none.
template <class T>
class Queue {
 public:
  explicit Queue(std::size_t capacity) : room_{capacity} {}

  Task<> push(Context context, T item) {
    co_await room_.acquire(context);
    add(std::move(item));
  }
  Task<T> pop(Context context) {
    co_await filled_.acquire(context);
    co_return take();
  }
  bool try_push(T item) {
    if (!room_.try_acquire()) return false;
    add(std::move(item));
    return true;
  }
  std::optional<T> try_pop() {
    if (!filled_.try_acquire()) return std::nullopt;
    return take();
  }

 private:
  void add(T item) {
    items_.push_back(std::move(item));
    filled_.release();
  }
  T take() {
    T item = std::move(items_.front());
    items_.pop_front();
    room_.release();
    return item;
  }

  std::deque<T> items_;
  Semaphore room_;
  Semaphore filled_{0};
};

class HostLimit {
 public:
  template <class Work>
  std::invoke_result_t<Work, Context> run(Context context, std::string host, Work work) {
    Semaphore& places = hosts_.try_emplace(host, 6).first->second;
    co_await places.acquire(context);
    const AtExit give_back{[&] { places.release(); }};
    co_return co_await work(context);
  }

 private:
  std::map<std::string, Semaphore> hosts_;
};
