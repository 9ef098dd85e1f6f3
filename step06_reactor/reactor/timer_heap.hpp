// The timers, nearest first. It is told the time, and never reads a clock.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "callback.hpp"

inline namespace unblock_reactor {

struct TimerId {
  std::uint64_t serial = 0;  // Slots are reused, but serial numbers never are.
  std::size_t slot = 0;
  auto operator<=>(const TimerId&) const = default;
};

class TimerHeap {
 public:
  // With an interval, the timer repeats until it is cancelled.
  TimerId add(Clock::time_point deadline, Callback&& callback, Clock::duration interval = {});
  void cancel(TimerId id);
  bool empty() const { return heap_.size() == cancelled_; }
  std::optional<Clock::time_point> next_deadline();
  // The callback of the nearest timer, if that is due, for the caller to call; or an empty one.
  Callback take_due(Clock::time_point now);

 private:
  struct Slot {
    std::uint64_t serial;
    Callback callback;  // Empty once the timer has gone.
  };
  struct Entry {
    Clock::time_point deadline;
    std::size_t slot;
  };

  std::size_t take_free_slot();
  bool is_sooner(const Entry& a, const Entry& b) const;
  void push(Entry entry);
  void pop();
  std::size_t soonest_child(std::size_t parent) const;
  bool is_cancelled(const Entry& entry) const { return !slots_[entry.slot].callback; }
  void drop_cancelled();
  void rebuild();
  void free_cancelled(const Entry& entry);

  std::vector<Entry> heap_;
  std::size_t cancelled_ = 0;  // Entries whose slots are empty.
  std::vector<Slot> slots_;
  std::vector<std::size_t> free_slots_;               // Those that no entry refers to.
  std::map<std::size_t, Clock::duration> intervals_;  // By slot, for the few timers that repeat.
  std::uint64_t last_serial_ = 0;
};

}  // namespace unblock_reactor
