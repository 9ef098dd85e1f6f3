// What counts as an event, and what as spinning.
#include "trace/journal.hpp"

#include "trace/stack.hpp"

namespace trace {
namespace {

std::int64_t rank_of(const Held& held) {
  if (held.place == Place::watches) return held.fd;
  if (held.place == Place::timers) return held.due.count();
  return held.ahead ? 0 : 1;
}

std::string describe_holding(const Held& held) {
  if (held.place == Place::watches) return "watched a descriptor";
  if (held.place == Place::timers) return "set a timer";
  return held.ahead ? "queued a next tick" : "queued a task";
}

std::string describe_calling(const Held& held) {
  if (held.place == Place::watches) return "a descriptor is ready";
  if (held.place == Place::timers) return "a timer is due";
  return held.ahead ? "ran a next tick" : "ran a task";
}

bool is_same_work(const Held& one, const Held& other) {
  return one.place == other.place && one.type == other.type && one.lane == other.lane &&
         one.reads == other.reads && one.writes == other.writes;
}

}  // namespace

void Journal::add(Event event, Time now) {
  // A task that is cut off after it has queued itself again must not be counted twice.
  const bool is_queued = call_ && call_->queued_itself && event.kind == EventKind::gives_up;
  if (call_ && !is_queued) event.running = call_->held;
  if (call_ && !event.on_helper_thread) call_->did_something = true;
  if (event.kind == EventKind::sleeps) idle_lanes_.clear();
  if (events_.size() == max_events) {
    ++left_out_;
    return;
  }
  event.begin = event.end = now;
  for (std::size_t place = 0; place < places_.size(); ++place) {
    Holding& holding = event.holding.at(place);
    holding.count = places_.at(place).size();
    for (const auto& [order, ticket] : places_.at(place)) {
      if (holding.first.size() == max_listed) break;
      holding.first.push_back(held_.at(ticket));
    }
  }
  if (event.kind == EventKind::sleeps) sleep_ = events_.size();
  events_.push_back(std::move(event));
}

void Journal::find_nothing(Lane lane, Line line, Time now) {
  if (left_out_ > 0) return;
  const char* call = call_ ? "" : "recv";
  const std::size_t stack = call_ ? call_->held.stack : 0;
  if (!events_.empty() && events_.back().kind == EventKind::spins) {
    ++events_.back().count;
    events_.back().end = now;
  } else if (idle_lanes_.insert(lane).second) {
    const char* what =
        call_ ? "found nothing to do, and queued itself again" : "found nothing to read";
    add({.kind = EventKind::did,
         .what = what,
         .lane = lane,
         .line = line,
         .stack = stack,
         .call = call},
        now);
  } else {
    add({.kind = EventKind::spins,
         .what = "spinning",
         .line = line,
         .stack = stack,
         .call = call,
         .count = 1},
        now);
  }
}

void Journal::wake(Time now) {
  if (sleep_) events_.at(*sleep_).end = now;
  sleep_.reset();
}

Journal::Ticket Journal::hold(Held held, Time now) {
  held.due = now + held.delay;
  // A replaced watch lives on for as long as it is running.
  std::optional<Held> replaced;
  for (const Ticket ticket : watches_of(held.fd)) {
    const Held& other = held_.at(ticket);
    const bool overlaps = (held.reads && other.reads) || (held.writes && other.writes);
    if (overlaps || !held.is_shared) replaced = take(ticket);
  }
  // A chain of next ticks is how a promise hands on its result, so that is never one task asking
  // again.
  const bool asks_again =
      call_ && held.place == Place::queue && !held.ahead && is_same_work(held, call_->held);
  // Walking the stack at each visit would slow a spin many times over.
  const std::size_t earlier = call_ ? call_->held.stack : 0;
  held.stack = asks_again && !call_->did_something ? earlier : note_stack(earlier);
  put(++last_ticket_, held);
  if (asks_again) {
    call_->queued_itself = true;
  } else if (!replaced || !is_same_work(held, *replaced)) {
    add({.kind = EventKind::holds,
         .what = describe_holding(held),
         .lane = held.lane,
         .stack = held.stack,
         .subject = held},
        now);
  }
  return last_ticket_;
}

void Journal::begin_call(Ticket ticket, const void* return_address, Time now) {
  const auto found = held_.find(ticket);
  if (found == held_.end()) return;
  Held held = found->second;
  call_ = Call{held, return_address};
  if (held.place != Place::watches) take(ticket);
  if (held.repeats) {
    held.due = now + held.delay;
    put(ticket, held);
  }
  // Whether a queued task is worth an event is known only when it has run.
  if (held.place != Place::queue) {
    add({.kind = EventKind::calls,
         .what = describe_calling(held),
         .lane = held.lane,
         .stack = held.stack},
        now);
  }
}

void Journal::end_call(Time now) {
  if (!call_) return;
  const Held& held = call_->held;
  if (!call_->did_something && call_->queued_itself) {
    find_nothing(held.lane, {}, now);
  } else if (!call_->did_something) {
    add({.kind = EventKind::calls,
         .what = describe_calling(held),
         .lane = held.lane,
         .stack = held.stack},
        now);
  }
  call_.reset();
}

void Journal::end_call_by_throw(Lane lane, Time now) {
  add({.kind = EventKind::throws, .what = "an exception left the callback", .lane = lane}, now);
  call_.reset();
}

void Journal::drop(Ticket ticket, Time now) {
  const std::optional<Held> held = take(ticket);
  if (!held || held->place == Place::queue) return;
  const char* what =
      held->place == Place::timers ? "removed a timer" : "stopped watching a descriptor";
  add({.kind = EventKind::drops,
       .what = what,
       .lane = held->lane,
       .stack = note_stack(held->stack),
       .subject = held},
      now);
}

void Journal::unwatch(int fd, bool reads, bool writes, Time now) {
  for (const Ticket ticket : watches_of(fd)) {
    Held& held = held_.at(ticket);
    if ((held.reads && !reads) || (held.writes && !writes)) {
      held.reads = held.reads && !reads;
      held.writes = held.writes && !writes;
    } else {
      drop(ticket, now);
    }
  }
}

std::vector<Event> Journal::events(Time now) const {
  std::vector<Event> events = events_;
  if (sleep_) events.at(*sleep_).end = now;
  return events;
}

// Within a callback, the stack ends there, and goes on with an earlier one that led to this.
std::size_t Journal::note_stack(std::size_t earlier) {
  if (events_.size() == max_events) return 0;
  const Stack stack = stack_here(call_ ? call_->return_address : nullptr, stacks_[earlier]);
  const auto [entry, is_new] = stack_numbers_.try_emplace(stack, stacks_.size());
  if (is_new) stacks_.push_back(stack);
  return entry->second;
}

std::map<Journal::Order, Journal::Ticket>& Journal::place_of(const Held& held) {
  return places_.at(static_cast<std::size_t>(held.place));
}

std::vector<Journal::Ticket> Journal::watches_of(int fd) const {
  const auto& watches = places_.at(static_cast<std::size_t>(Place::watches));
  std::vector<Ticket> tickets;
  for (auto at = watches.lower_bound({fd, 0}); at != watches.lower_bound({fd + 1, 0}); ++at) {
    tickets.push_back(at->second);
  }
  return tickets;
}

void Journal::put(Ticket ticket, const Held& held) {
  held_.emplace(ticket, held);
  place_of(held).emplace(Order{rank_of(held), ticket}, ticket);
}

std::optional<Held> Journal::take(Ticket ticket) {
  const auto taken = held_.extract(ticket);
  if (!taken) return std::nullopt;
  place_of(taken.mapped()).erase({rank_of(taken.mapped()), ticket});
  return taken.mapped();
}

}  // namespace trace
