// What counts as an event, and what as spinning.
#include "trace/journal.hpp"

#include <utility>

#include "trace/stack.hpp"

namespace trace {
namespace {

// In the steps, empty_read() stands three lines below its recv().
constexpr int offset_of_recv = -3;

std::string describe_holding(const Callback& held) {
  if (held.list == List::watches) return "watched a descriptor";
  if (held.list == List::timers) return "set a timer";
  return held.ahead ? "queued a next tick" : "queued a task";
}

bool is_same_work(const Callback& one, const Callback& other) {
  return one.list == other.list && one.type == other.type && one.lane == other.lane &&
         one.reads == other.reads && one.writes == other.writes;
}

}  // namespace

void Journal::add(Event event, Time now) {
  // A task that is cut off after it has queued itself again must not be counted twice.
  const bool is_queued = call_ && call_->queued_itself && event.kind == EventKind::gives_up;
  if (call_ && !is_queued) event.running = call_->held;
  if (call_ && !event.on_helper_thread) {
    // A task may be queued before anything has said whose it is. Its first deed shows that.
    const bool is_first_deed = !std::exchange(call_->did_something, true);
    if (is_first_deed && event.kind == EventKind::phase && call_->held->list == List::queue) {
      call_->held->lane = event.lane;
    }
  }
  if (event.kind == EventKind::sleeps) {
    forget_running_task();
    idle_lanes_.clear();
    sleep_ = run_.events.size();
  }
  if (run_.events.size() == max_events) {
    ++run_.events_left_out;
    return;
  }
  event.begin = event.end = now;
  take_snapshots();
  event.lists = snapshots_;
  run_.events.push_back(std::move(event));
}

void Journal::take_snapshots() {
  for (std::size_t list = 0; list < lists_.size(); ++list) {
    if (snapshots_.at(list)) continue;
    Snapshot snapshot{lists_.at(list).size(), {}};
    const std::size_t most = static_cast<List>(list) == List::tasks ? max_listed_tasks : max_listed;
    for (const auto& [ticket, held] : lists_.at(list)) {
      if (snapshot.first.size() == most) break;
      snapshot.first.push_back(held);
    }
    snapshots_.at(list) = std::make_shared<Snapshot>(std::move(snapshot));
  }
}

void Journal::find_nothing(Lane lane, Line line, Time now) {
  if (run_.events_left_out > 0) return;
  if (!run_.events.empty() && run_.events.back().kind == EventKind::spins) {
    ++run_.events.back().count;
    run_.events.back().end = now;
    return;
  }
  Event event{.kind = EventKind::spins, .what = "spinning", .count = 1};
  if (idle_lanes_.insert(lane).second) {
    const char* what =
        call_ ? "found nothing to do, and queued itself again" : "found nothing to read";
    event = {.kind = EventKind::did, .what = what, .lane = lane};
  }
  event.line = line;
  event.stack = call_ ? call_->held->stack : 0;
  event.line_offset = offset_of_recv;
  add(std::move(event), now);
}

void Journal::slept_until(Time now) {
  const bool is_left_out = sleep_ >= run_.events.size();
  if (!is_left_out) run_.events[sleep_].end = now;
}

Journal::Ticket Journal::hold(const Callback& callback, Time now) {
  const auto held = std::make_shared<Callback>(callback);
  held->due = now + held->delay;
  // Take out the watch that this one replaces. Its callback may be running, and so not yet gone.
  SharedCallback replaced;
  for (const Ticket watch : watches_of(held->fd)) {
    const Callback& other = *callbacks_in(List::watches).at(watch);
    const bool overlaps = (held->reads && other.reads) || (held->writes && other.writes);
    if (overlaps || !held->is_shared) replaced = take(watch);
  }
  // Next ticks never count as spinning: a chain of them is how a promise hands on its result.
  const bool asks_again =
      call_ && held->list == List::queue && !held->ahead && is_same_work(*held, *call_->held);
  // Walking the stack at each visit would slow a spin many times over.
  const std::size_t earlier = call_ ? call_->held->stack : 0;
  held->stack = asks_again && !call_->did_something ? earlier : note_stack(earlier);
  if (running_task_ && held->list == List::watches) running_task_->new_watch = held;
  if (running_task_ && held->list == List::timers) {
    held->line = std::exchange(running_task_->calling_line, {});
  }
  const Ticket ticket = put(held);
  if (asks_again) {
    call_->queued_itself = true;
  } else if (!replaced || !is_same_work(*held, *replaced)) {
    add({.kind = EventKind::holds,
         .what = describe_holding(*held),
         .stack = held->stack,
         .subject = held},
        now);
  }
  return ticket;
}

void Journal::begin_call(Ticket& ticket, const void* return_address, Time now) {
  if (!callbacks_in(ticket.list).contains(ticket)) return;
  const SharedCallback held = callbacks_in(ticket.list).at(ticket);
  call_ = Call{held, return_address};
  if (held->list != List::watches) take(ticket);
  if (held->repeats) {
    const auto again = std::make_shared<Callback>(*held);
    again->due = now + held->delay;
    ticket = put(again);
  }
  // Whether a queued task is worth an event is known only when it has run.
  if (held->list != List::queue) add_call(*held, now);
}

void Journal::end_call(Time now) {
  forget_running_task();
  if (call_ && !call_->did_something) {
    if (call_->queued_itself) {
      find_nothing(call_->held->lane, {}, now);
    } else {
      add_call(*call_->held, now);
    }
  }
  call_.reset();
}

void Journal::end_call_by_throw(Lane lane, Time now) {
  add({.kind = EventKind::throws, .what = "an exception left the callback", .lane = lane}, now);
  call_.reset();
}

void Journal::drop(Ticket ticket, Time now) {
  const SharedCallback held = take(ticket);
  if (!held || held->list == List::queue) return;
  const char* what =
      held->list == List::timers ? "removed a timer" : "stopped watching a descriptor";
  add({.kind = EventKind::drops, .what = what, .stack = note_stack(held->stack), .subject = held},
      now);
}

void Journal::unwatch(int fd, bool reads, bool writes, Time now) {
  for (const Ticket ticket : watches_of(fd)) {
    Callback rest = *callbacks_in(List::watches).at(ticket);
    rest.reads = rest.reads && !reads;
    rest.writes = rest.writes && !writes;
    if (rest.reads || rest.writes) {
      put_at(ticket, std::make_shared<Callback>(rest));
    } else {
      drop(ticket, now);
    }
  }
}

void Journal::add_call(const Callback& held, Time now) {
  const char* what = held.ahead ? "ran a next tick" : "ran a task";
  if (held.list == List::watches) what = "a descriptor is ready";
  if (held.list == List::timers) what = "a timer is due";
  add({.kind = EventKind::calls,
       .what = what,
       .lane = held.lane,
       .line = held.line,
       .stack = held.stack},
      now);
}

// Returns the number of the present stack. Inside a callback, the loop's frames are replaced by
// those of the `earlier` stack, which handed that callback over.
std::size_t Journal::note_stack(std::size_t earlier) {
  if (run_.events.size() == max_events) return 0;
  const Stack stack = stack_here(call_ ? call_->return_address : nullptr, run_.stacks[earlier]);
  const auto [entry, is_new] = stack_numbers_.try_emplace(stack, run_.stacks.size());
  if (is_new) run_.stacks.push_back(stack);
  return entry->second;
}

std::vector<Journal::Ticket> Journal::watches_of(int fd) const {
  const auto& watches = callbacks_in(List::watches);
  std::vector<Ticket> tickets;
  for (auto at = watches.lower_bound({List::watches, fd, 0});
       at != watches.end() && at->first.rank == fd; ++at) {
    tickets.push_back(at->first);
  }
  return tickets;
}

Journal::Ticket Journal::put(const SharedCallback& held) {
  Ticket ticket{held->list, held->ahead ? 0 : 1, ++last_serial_};
  if (held->list == List::watches) ticket.rank = held->fd;
  if (held->list == List::timers) ticket.rank = held->due.count();
  if (held->list == List::tasks) ticket.rank = held->lane;
  put_at(ticket, held);
  return ticket;
}

void Journal::put_at(Ticket ticket, const SharedCallback& held) {
  const auto list = static_cast<std::size_t>(ticket.list);
  lists_.at(list)[ticket] = held;
  snapshots_.at(list) = nullptr;
}

SharedCallback Journal::take(Ticket ticket) {
  const auto list = static_cast<std::size_t>(ticket.list);
  const auto taken = lists_.at(list).extract(ticket);
  if (!taken) return nullptr;
  snapshots_.at(list) = nullptr;
  return taken.mapped();
}

}  // namespace trace
