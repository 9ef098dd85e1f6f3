// The list of events for a replay, and the model of the loop's state that each is stamped with.
// It is told the time, and knows nothing of threads.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "trace/run.hpp"

namespace trace {

class Journal {
 public:
  using Ticket = std::uint64_t;

  static constexpr std::size_t max_events = 50'000;
  static constexpr std::size_t max_listed = 12;  // Of the callbacks in one place, in one event.

  void add(Event event, Time now);
  // A visit has found nothing to do. That is spinning when it is the second for a lane with no
  // sleep between, and further visits then fold into the one event.
  void find_nothing(Lane lane, Line line, Time now);
  // Ends the event that the latest sleep began.
  void wake(Time now);

  Ticket hold(Held held, Time now);
  // When the callback has ended, the loop goes on at `return_address`.
  void begin_call(Ticket ticket, const void* return_address, Time now);
  void end_call(Time now);
  void end_call_by_throw(Lane lane, Time now);
  // The loop no longer has that callback, if it still did.
  void drop(Ticket ticket, Time now);
  void unwatch(int fd, bool reads, bool writes, Time now);
  const Held* running() const { return call_ ? &call_->held : nullptr; }

  // With a sleep that is still going on ended now.
  std::vector<Event> events(Time now) const;
  const std::vector<Stack>& stacks() const { return stacks_; }
  std::size_t left_out() const { return left_out_; }

 private:
  // Sorts a place's callbacks: a queue's by priority, watches by descriptor, timers by deadline.
  using Order = std::pair<std::int64_t, Ticket>;
  struct Call {
    Held held;
    const void* return_address;
    bool did_something = false;
    bool queued_itself = false;
  };

  std::size_t note_stack(std::size_t earlier);
  std::map<Order, Ticket>& place_of(const Held& held);
  std::vector<Ticket> watches_of(int fd) const;
  void put(Ticket ticket, const Held& held);
  std::optional<Held> take(Ticket ticket);

  std::map<Ticket, Held> held_;
  std::array<std::map<Order, Ticket>, 3> places_;
  Ticket last_ticket_ = 0;
  std::optional<Call> call_;
  std::set<Lane> idle_lanes_;  // Those that have found nothing since the last sleep.

  std::vector<Event> events_;
  std::vector<Stack> stacks_ = std::vector<Stack>(1);
  std::map<Stack, std::size_t> stack_numbers_;
  std::optional<std::size_t> sleep_;  // Its position in events_.
  std::size_t left_out_ = 0;
};

}  // namespace trace
