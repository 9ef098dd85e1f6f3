// The lock is held for a lookup, and never across a wait.
#include "cache.hpp"

std::shared_ptr<const Answer> Cache::find(const std::string& topic, Clock::time_point now) {
  const std::lock_guard lock{mutex_};
  drop_old(now);
  const auto entry = answers_.find(topic);
  return entry == answers_.end() ? nullptr : entry->second;
}

void Cache::add(const std::string& topic, const std::shared_ptr<const Answer>& answer,
                Clock::time_point now) {
  const std::lock_guard lock{mutex_};
  const std::size_t size = answer->json.size();
  if (!answers_.try_emplace(topic, answer).second) return;  // Another was quicker.
  by_age_.emplace_back(now, topic);
  bytes_ += size;
  drop_old(now);
}

void Cache::drop_old(Clock::time_point now) {
  while (!by_age_.empty() && (now - by_age_.front().first >= lifetime ||
                              by_age_.size() > max_answers || bytes_ > max_bytes)) {
    bytes_ -= answers_.extract(by_age_.front().second).mapped()->json.size();
    by_age_.pop_front();
  }
}
