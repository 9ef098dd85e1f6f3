// Waiting for time to pass.
#pragma once

#include <algorithm>
#include <chrono>

#include "condition.hpp"

namespace unblock {

// Any duration converts to this without overflowing, even seconds::max().
using AnyDuration = std::chrono::duration<double, Clock::period>;

// One of the loop's timers, which is cancelled when this goes.
class ScopedTimer {
 public:
  ScopedTimer(Reactor& reactor, AnyDuration delay, Callback callback)
      : reactor_{reactor}, id_{reactor.after(within_reason(delay), std::move(callback))} {}
  ScopedTimer(const ScopedTimer&) = delete;
  ~ScopedTimer() { reactor_.cancel(id_); }

 private:
  static Clock::duration within_reason(AnyDuration delay) {
    return std::chrono::ceil<Clock::duration>(
        std::clamp<AnyDuration>(delay, {}, std::chrono::years{100}));
  }

  Reactor& reactor_;
  TimerId id_;
};

// Lets the loop have a turn, with no timer to pay for.
struct NextTurn : std::suspend_always {
  explicit NextTurn(Reactor& loop) : reactor{loop} {}

  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> task,
                     std::source_location line = std::source_location::current()) {
    task.promise().wait_for("the loop's next turn", line);
    Scheduler::make_ready_after_a_turn(reactor, task.promise());
  }

  Reactor& reactor;
};

// For the last line of a Task<>. It leaves an error in the frame, where the task's caller finds it
// just as if it had been thrown. That halves the cost of stopping a sleeper.
struct LastWait final : Condition::Wait {
  LastWait(Condition& condition, Context context) : Wait{condition, context, false} {}
  void await_resume() { end_claim(); }
};

inline Task<> sleep_on_a_timer(Context context, AnyDuration delay) {
  Condition alarm{"the end of a sleep"};
  const ScopedTimer timer{context.reactor, delay, [&alarm] { alarm.notify_one(); }};
  co_await LastWait{alarm, context};
}

// Gives the other tasks, and the loop, a turn.
inline Task<> yield(Context context) {
  co_await NextTurn{context.reactor};
  context.throw_if_stopped();
}

inline Task<> sleep_for(Context context, AnyDuration delay) {
  return delay > AnyDuration::zero() ? sleep_on_a_timer(context, delay) : yield(context);
}

}  // namespace unblock
