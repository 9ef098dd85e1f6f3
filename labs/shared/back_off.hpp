// Pauses that double, for trying again what keeps failing.
#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

class BackOff {
 public:
  static constexpr std::chrono::milliseconds shortest{100};

  explicit BackOff(std::chrono::milliseconds longest) : longest_{longest} {}

  std::chrono::milliseconds next() { return std::exchange(pause_, std::min(2 * pause_, longest_)); }
  void reset() { pause_ = shortest; }

 private:
  std::chrono::milliseconds longest_;
  std::chrono::milliseconds pause_ = shortest;
};
