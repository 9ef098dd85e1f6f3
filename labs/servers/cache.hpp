// Recent answers, shared by several threads.
#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "shared/agencies.hpp"

// It is told the time. Answers never change, so a thread can use one after the lock is released.
class Cache {
 public:
  static constexpr std::chrono::seconds lifetime{2};
  static constexpr std::size_t max_answers = 256;
  static constexpr std::size_t max_bytes = std::size_t{16} << 20;  // Of their JSON.

  // Null if there is none that is fresh.
  std::shared_ptr<const Answer> find(const std::string& topic, Clock::time_point now);
  void add(const std::string& topic, const std::shared_ptr<const Answer>& answer,
           Clock::time_point now);

 private:
  void drop_old(Clock::time_point now);

  std::mutex mutex_;  // For all below.
  std::map<std::string, std::shared_ptr<const Answer>> answers_;
  std::deque<std::pair<Clock::time_point, std::string>> by_age_;
  std::size_t bytes_ = 0;
};
