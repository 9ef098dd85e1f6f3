// A heap of deadlines. Cancelling frees a callback at once, and leaves its entry for later.
#include "timer_heap.hpp"

#include <algorithm>
#include <memory>
#include <utility>

TimerId TimerHeap::add(Clock::time_point deadline, Callback&& callback, Clock::duration interval) {
  if (cancelled_ > 0) drop_cancelled();
  const TimerId id{++last_serial_, free_slots_.empty() ? slots_.size() : free_slots_.back()};
  free_slots_.empty() ? slots_.push_back({}) : free_slots_.pop_back();
  if (!callback) callback = [] {};  // An empty one would look cancelled.
  if (interval > Clock::duration::zero()) {
    intervals_[id.slot] = interval;
    // take_due() hands out copies, which must share the state of a mutable callback.
    callback = [shared = std::make_shared<Callback>(std::move(callback))] { (*shared)(); };
  }
  slots_[id.slot] = {id.serial, std::move(callback)};
  push({deadline, id.slot});
  return id;
}

void TimerHeap::cancel(TimerId id) {
  if (id.slot >= slots_.size() || slots_[id.slot].serial != id.serial) return;
  // Destroyed only on return, because the destructors of its captures may cancel other timers.
  const Callback cancelled = std::exchange(slots_[id.slot].callback, nullptr);
  if (cancelled) ++cancelled_;
}

std::optional<Clock::time_point> TimerHeap::next_deadline() {
  if (cancelled_ > 0) drop_cancelled();
  return heap_.empty() ? std::nullopt : std::optional{heap_.front().deadline};
}

Callback TimerHeap::take_due(Clock::time_point now) {
  if (empty() || next_deadline() > now) return {};
  const std::size_t slot = heap_.front().slot;
  const bool repeats = intervals_.contains(slot);
  Callback callback = repeats ? slots_[slot].callback : std::exchange(slots_[slot].callback, {});
  pop();
  repeats ? push({now + intervals_[slot], slot}) : free_slots_.push_back(slot);
  return callback;
}

// Of two timers with one deadline, the first set is the first fired.
bool TimerHeap::is_sooner(const Entry& a, const Entry& b) const {
  if (a.deadline != b.deadline) return a.deadline < b.deadline;
  return slots_[a.slot].serial < slots_[b.slot].serial;
}

// The children of place i are at 4i + 1 to 4i + 4, and none is sooner than its parent.
void TimerHeap::push(Entry entry) {
  std::size_t hole = heap_.size();
  heap_.push_back(entry);
  for (; hole > 0 && is_sooner(entry, heap_[(hole - 1) / 4]); hole = (hole - 1) / 4) {
    heap_[hole] = heap_[(hole - 1) / 4];
  }
  heap_[hole] = entry;
}

// The soonest child moves up into the hole, level by level, until the last entry can fill it.
void TimerHeap::pop() {
  Entry* hole = heap_.data();
  for (std::size_t first = 1; first < heap_.size(); first = 4 * (hole - heap_.data()) + 1) {
    Entry* child = std::min_element(&heap_[first], heap_.data() + std::min(first + 4, heap_.size()),
                                    [this](auto& a, auto& b) { return is_sooner(a, b); });
    if (is_sooner(heap_.back(), *child)) break;
    *hole = *child;
    hole = child;
  }
  *hole = heap_.back();
  heap_.pop_back();
}

// Most deadlines are cancelled, and their entries would pile up if dropped only at the top.
void TimerHeap::drop_cancelled() {
  const auto free_if_cancelled = [this](const Entry& entry) {
    if (slots_[entry.slot].callback) return false;
    free_slots_.push_back(entry.slot);
    intervals_.erase(entry.slot);
    --cancelled_;
    return true;
  };
  if (cancelled_ > heap_.size() / 2) {
    std::erase_if(heap_, free_if_cancelled);
    for (const Entry& entry : std::exchange(heap_, {})) push(entry);
  }
  while (cancelled_ > 0 && free_if_cancelled(heap_.front())) pop();
}
