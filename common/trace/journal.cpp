// What counts as an event, and what as spinning.
#include "trace/journal.hpp"

namespace trace {
namespace {

std::int64_t rank_of(const Held& held) {
  if (held.place == Place::watches) return held.fd;
  if (held.place == Place::timers) return held.due.count();
  return held.ahead ? 0 : 1;
}

std::string describe_holding(const Held& held) {
  if (held.place == Place::watches) return "watched a descriptor";
  return held.place == Place::timers ? "set a timer" : "queued a task";
}

std::string describe_calling(const Held& held) {
  if (held.place == Place::watches) return "a descriptor is ready";
  return held.place == Place::timers ? "a timer is due" : "ran a task";
}

}  // namespace

void Journal::add(Event event, Time now) {
  if (call_ && !event.on_helper_thread) {
    call_->did_something = true;
    event.running = call_->held;
  }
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

void Journal::spin(Time now) {
  if (left_out_ > 0) return;
  if (!events_.empty() && events_.back().kind == EventKind::spins) {
    ++events_.back().count;
    events_.back().end = now;
  } else {
    add({.kind = EventKind::spins, .what = "spinning", .count = 1}, now);
  }
}

void Journal::wake(Time now) {
  if (sleep_) events_.at(*sleep_).end = now;
  sleep_.reset();
}

Journal::Ticket Journal::hold(Held held, Time now) {
  held.due = now + held.delay;
  if (held.place == Place::watches) {
    // A replaced watch lives on for as long as it is running.
    const auto old = place_of(held).lower_bound({held.fd, 0});
    if (old != place_of(held).end() && old->first.first == held.fd) release(old->second);
  }
  const Ticket ticket = ++last_ticket_;
  held_.emplace(ticket, held);
  place_of(held).emplace(Order{rank_of(held), ticket}, ticket);

  const bool is_requeued = call_ && held.place == Place::queue &&
                           call_->held.place == Place::queue &&
                           call_->held.function == held.function && call_->held.lane == held.lane;
  if (is_requeued) {
    call_->queued_itself = true;
  } else {
    add({.kind = EventKind::holds, .what = describe_holding(held), .lane = held.lane}, now);
  }
  return ticket;
}

void Journal::begin_call(Ticket ticket, Time now) {
  const auto found = held_.find(ticket);
  if (found == held_.end()) return;
  Held held = found->second;
  call_ = Call{held};
  if (held.place != Place::watches) release(ticket);
  if (held.repeats) {
    held.due = now + held.delay;
    held_.emplace(ticket, held);
    place_of(held).emplace(Order{rank_of(held), ticket}, ticket);
  }
  // Whether a queued task is worth an event is known only when it has run.
  if (held.place != Place::queue) {
    add({.kind = EventKind::calls, .what = describe_calling(held), .lane = held.lane}, now);
  }
}

void Journal::end_call(Time now) {
  if (!call_) return;
  const Call call = *call_;
  if (!call.did_something && !call.queued_itself) {
    add({.kind = EventKind::calls, .what = describe_calling(call.held), .lane = call.held.lane},
        now);
  }
  call_.reset();
  if (!call.did_something && call.queued_itself) spin(now);
}

void Journal::release(Ticket ticket) {
  const auto found = held_.find(ticket);
  if (found == held_.end()) return;
  place_of(found->second).erase({rank_of(found->second), ticket});
  held_.erase(found);
}

std::vector<Event> Journal::events(Time now) const {
  std::vector<Event> events = events_;
  if (sleep_) events.at(*sleep_).end = now;
  return events;
}

std::map<Journal::Order, Journal::Ticket>& Journal::place_of(const Held& held) {
  return places_.at(static_cast<std::size_t>(held.place));
}

}  // namespace trace
