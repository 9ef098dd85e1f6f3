// Writes a run's events, for a replay. It keeps a model of the loop's callbacks, and puts a
// snapshot of that in each event. It is told the time, and knows nothing of threads.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "trace/run.hpp"

namespace trace {

class Journal {
 public:
  // Finds a callback, and sorts it within its list.
  struct Ticket {
    List list;
    std::int64_t rank;  // A task's priority, a watch's descriptor, or a timer's deadline.
    std::uint64_t serial;

    auto operator<=>(const Ticket&) const = default;
  };

  static constexpr std::size_t max_events = 50'000;
  static constexpr std::size_t max_listed = 12;  // Of the callbacks in one list, in one event.

  explicit Journal(Run& run) : run_{run} {}

  void add(Event event, Time now);
  // The program has looked for work on `lane`, and found none. The second time with no sleep in
  // between is spinning, and further times fold into that one event.
  void find_nothing(Lane lane, Line line, Time now);
  // The latest sleep has lasted until now.
  void slept_until(Time now);

  Ticket hold(const Callback& callback, Time now);
  // `return_address` is where the loop will go on afterwards. A repeating timer gets a new ticket.
  void begin_call(Ticket& ticket, const void* return_address, Time now);
  void end_call(Time now);
  void end_call_by_throw(Lane lane, Time now);
  // The loop no longer has that callback, if it still did.
  void drop(Ticket ticket, Time now);
  void unwatch(int fd, bool reads, bool writes, Time now);
  const Callback* running() const { return call_ ? call_->held.get() : nullptr; }

 private:
  struct Call {
    SharedCallback held;
    const void* return_address;
    bool did_something = false;
    bool queued_itself = false;
  };

  std::size_t note_stack(std::size_t earlier);
  void add_call(const Callback& held, Time now);
  const std::map<Ticket, SharedCallback>& callbacks_in(List list) const {
    return lists_.at(static_cast<std::size_t>(list));
  }
  std::vector<Ticket> watches_of(int fd) const;
  Ticket put(const SharedCallback& held);
  void put_at(Ticket ticket, const SharedCallback& held);
  SharedCallback take(Ticket ticket);  // Or null.
  void take_snapshots();

  Run& run_;
  std::array<std::map<Ticket, SharedCallback>, 3> lists_;
  // Events share a list's snapshot until the list changes, which makes it null here.
  decltype(Event::lists) snapshots_;
  std::uint64_t last_serial_ = 0;
  std::optional<Call> call_;
  std::set<Lane> idle_lanes_;  // Those that have found nothing since the last sleep.
  std::map<Stack, std::size_t> stack_numbers_;
  std::size_t sleep_ = 0;  // The latest sleep's position among the events.
};

}  // namespace trace
