// The list of events for a replay, and the model of the loop's state that each is stamped with.
// It is told the time, and knows nothing of threads.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "trace/run.hpp"

namespace trace {

class Journal {
 public:
  using Ticket = std::uint64_t;

  static constexpr std::size_t max_events = 50'000;
  static constexpr std::size_t max_listed = 12;  // Of the callbacks in one place, in one event.

  void add(Event event, Time now);
  // A visit has found nothing to do. Visits with nothing between them fold into one event.
  void spin(Time now);
  // Ends the event that the latest sleep began.
  void wake(Time now);

  Ticket hold(Held held, Time now);
  void begin_call(Ticket ticket, Time now);
  void end_call(Time now);
  void release(Ticket ticket);
  bool is_in_call() const { return call_.has_value(); }

  // With a sleep that is still going on ended now.
  std::vector<Event> events(Time now) const;
  std::size_t left_out() const { return left_out_; }

 private:
  // Sorts a place's callbacks: a queue's by priority, watches by descriptor, timers by deadline.
  using Order = std::pair<std::int64_t, Ticket>;
  struct Call {
    Held held;
    bool did_something = false;
    bool queued_itself = false;
  };

  std::map<Order, Ticket>& place_of(const Held& held);

  std::map<Ticket, Held> held_;
  std::array<std::map<Order, Ticket>, 3> places_;
  Ticket last_ticket_ = 0;
  std::optional<Call> call_;

  std::vector<Event> events_;
  std::optional<std::size_t> sleep_;  // Its position in events_.
  std::size_t left_out_ = 0;
};

}  // namespace trace
