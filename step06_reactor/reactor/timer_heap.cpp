// A heap of deadlines. Cancelling frees a callback at once, and leaves its entry for later.
#include "timer_heap.hpp"

#include <algorithm>
#include <memory>
#include <utility>

TimerId TimerHeap::add(Clock::time_point deadline, Callback&& callback, Clock::duration interval) {
  if (cancelled_ > 0) drop_cancelled();
  const TimerId id{++last_serial_, take_free_slot()};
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
  if (heap_.empty()) return std::nullopt;
  return heap_.front().deadline;
}

Callback TimerHeap::take_due(Clock::time_point now) {
  if (empty() || next_deadline() > now) return {};
  const std::size_t slot = heap_.front().slot;
  pop();
  if (intervals_.contains(slot)) {
    push({now + intervals_[slot], slot});
    return slots_[slot].callback;
  }
  free_slots_.push_back(slot);
  return std::exchange(slots_[slot].callback, nullptr);
}

std::size_t TimerHeap::take_free_slot() {
  if (free_slots_.empty()) {
    slots_.emplace_back();
    return slots_.size() - 1;
  }
  const std::size_t slot = free_slots_.back();
  free_slots_.pop_back();
  return slot;
}

// Of two timers with one deadline, the first set is the first fired.
bool TimerHeap::is_sooner(const Entry& a, const Entry& b) const {
  if (a.deadline != b.deadline) return a.deadline < b.deadline;
  return slots_[a.slot].serial < slots_[b.slot].serial;
}

// The children of index i are at 4i + 1 to 4i + 4, and none is sooner than its parent.
void TimerHeap::push(Entry entry) {
  std::size_t hole = heap_.size();
  heap_.push_back(entry);
  while (hole > 0) {
    const std::size_t parent = (hole - 1) / 4;
    if (!is_sooner(entry, heap_[parent])) break;
    heap_[hole] = heap_[parent];
    hole = parent;
  }
  heap_[hole] = entry;
}

// The soonest child moves up into the hole, level by level, until the last entry can fill it.
void TimerHeap::pop() {
  const Entry last = heap_.back();
  std::size_t hole = 0;
  while (4 * hole + 1 < heap_.size()) {
    const std::size_t child = soonest_child(hole);
    if (is_sooner(last, heap_[child])) break;
    heap_[hole] = heap_[child];
    hole = child;
  }
  heap_[hole] = last;
  heap_.pop_back();
}

std::size_t TimerHeap::soonest_child(std::size_t parent) const {
  const std::size_t first = 4 * parent + 1;
  const std::size_t end = std::min(first + 4, heap_.size());
  std::size_t soonest = first;
  for (std::size_t child = first + 1; child < end; ++child) {
    if (is_sooner(heap_[child], heap_[soonest])) soonest = child;
  }
  return soonest;
}

// Most deadlines are cancelled, and their entries would pile up if dropped only at the top.
void TimerHeap::drop_cancelled() {
  if (cancelled_ > heap_.size() / 2) rebuild();
  while (!heap_.empty() && is_cancelled(heap_.front())) {
    free_cancelled(heap_.front());
    pop();
  }
}

void TimerHeap::rebuild() {
  const std::vector<Entry> entries = std::exchange(heap_, {});
  for (const Entry& entry : entries) {
    if (is_cancelled(entry)) {
      free_cancelled(entry);
    } else {
      push(entry);
    }
  }
}

void TimerHeap::free_cancelled(const Entry& entry) {
  free_slots_.push_back(entry.slot);
  intervals_.erase(entry.slot);
  --cancelled_;
}
