// The event loop: it sleeps until a descriptor is ready or a timer is due, and calls back.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <vector>

#include "timer_heap.hpp"

enum class Interest { read, write };

// Only the linker needs this name, which keeps our classes apart from a program's own.
inline namespace unblock_reactor {

class Reactor {
 public:
  // Any duration converts to this without overflowing, even seconds::max().
  using Delay = std::chrono::duration<double, Clock::period>;

  // Calls back in each turn in which fd is ready. Replaces any earlier watch of it.
  void watch(int fd, Interest interest, Callback callback);
  // Call it before closing fd. Does nothing if fd is not watched.
  void unwatch(int fd);

  // A timer may be late, but is never early.
  TimerId after(Delay delay, Callback callback) { return set_timer(delay, false, callback); }
  TimerId every(Delay interval, Callback callback) { return set_timer(interval, true, callback); }
  void cancel(TimerId id) { timers_.cancel(id); }

  // Calls back in the next turn, after sockets and timers have had theirs.
  void future_tick(Callback callback);
  // Calls back as soon as the running callback returns, before anything else.
  void next_tick(Callback callback);

  // Takes turns until nothing is left to wait for. What a callback throws comes out of here.
  void run();

 private:
  struct Watch {
    std::shared_ptr<Callback> callback;
    std::uint64_t made_in_turn = 0;
    Interest interest = Interest::read;
  };

  bool has_work() const;
  void take_turn();
  std::vector<int> wait();
  int time_to_sleep();
  void call_watch(int fd);
  void call(Callback callback);
  void drain_next_ticks();
  TimerId set_timer(Delay wanted, bool repeats, Callback& callback);

  std::map<int, Watch> watches_;
  TimerHeap timers_;
  std::queue<Callback> future_ticks_;
  std::queue<Callback> next_ticks_;
  std::uint64_t turn_ = 0;
};

}  // namespace unblock_reactor
