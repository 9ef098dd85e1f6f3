// Shrinks a failing case, so that its story is short.
#pragma once

#include <chrono>
#include <utility>
#include <vector>

#include "exercise/check.hpp"

namespace check {

// Leaves out one step after another, for as long as what remains still fails. A try that hangs or
// crashes takes seconds, so this gives up after a while.
template <class Step, class Fails>
std::vector<Step> shrink(std::vector<Step> steps, Fails fails) {
  if (is_after_a_failure()) return steps;
  using std::chrono::steady_clock;
  const steady_clock::time_point enough = steady_clock::now() + std::chrono::seconds{4};
  for (std::size_t before = 0; std::exchange(before, steps.size()) != steps.size();) {
    for (std::size_t i = steps.size(); i-- > 0 && steady_clock::now() < enough;) {
      std::vector<Step> shorter = steps;
      shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(i));
      if (fails(shorter)) steps = std::move(shorter);
    }
  }
  return steps;
}

}  // namespace check
