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
#include "trace/tasks.hpp"

namespace trace {

class Journal {
 public:
  // Finds a callback, and sorts it within its list.
  struct Ticket {
    List list;
    std::int64_t rank;  // A tick's priority, a watch's descriptor, a deadline, or a task's lane.
    std::uint64_t serial;

    auto operator<=>(const Ticket&) const = default;
  };

  static constexpr std::size_t max_events = 50'000;
  static constexpr std::size_t max_listed = 12;  // Of the callbacks in one list, in one event.
  static constexpr std::size_t max_listed_tasks = 32;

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

  // See tasks.hpp.
  void task_calls(Line line) {
    if (running_task_) running_task_->calling_line = line;
  }
  void task_waits(const Task& task, Lane lane, Time now);
  void task_is_ready(const Task& task, Lane lane, Time now);
  Lane task_resumes(const void* id, Time now);
  SharedCallback take_task(const void* id);  // Or null.

 private:
  struct Call {
    SharedCallback held;
    const void* return_address;
    bool did_something = false;
    bool queued_itself = false;
  };

  // The line tables of a coroutine cannot be trusted, so what it hands the loop gets a co_await's.
  struct RunningTask {
    const void* id;
    Line calling_line = {};         // For its next timer.
    SharedCallback new_watch = {};  // This will get the line at which it waits.
  };

  void forget_running_task();
  void list_task(const void* id, const Callback& row, EventKind kind, const char* what, Time now);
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
  std::array<std::map<Ticket, SharedCallback>, list_count> lists_;
  // Events share a list's snapshot until the list changes, which makes it null here.
  decltype(Event::lists) snapshots_;
  std::uint64_t last_serial_ = 0;
  std::optional<Call> call_;
  std::optional<RunningTask> running_task_;
  std::map<const void*, Ticket> task_tickets_;
  std::set<Lane> idle_lanes_;  // Those that have found nothing since the last sleep.
  std::map<Stack, std::size_t> stack_numbers_;
  std::size_t sleep_ = 0;  // The latest sleep's position among the events.
};

}  // namespace trace
