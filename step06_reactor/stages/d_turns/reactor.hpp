// The event loop: it sleeps until a descriptor is ready or a timer is due, and calls back.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include "callback.hpp"

enum class Interest { read, write };

// A deadline, and a serial number, which keeps timers with one deadline apart and in order.
using TimerId = std::pair<Clock::time_point, std::uint64_t>;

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
  TimerId after(Delay wanted, Callback callback);
  void cancel(TimerId id);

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
  Callback take_due_timer(Clock::time_point now);
  void call_watch(int fd);
  void call(Callback callback);
  void drain_next_ticks();

  std::map<int, Watch> watches_;
  std::map<TimerId, Callback> timers_;  // So the nearest is first.
  std::uint64_t timers_set_ = 0;
  std::queue<Callback> future_ticks_;
  std::queue<Callback> next_ticks_;
  std::uint64_t turn_ = 0;
};

}  // namespace unblock_reactor
