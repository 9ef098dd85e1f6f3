// A right loop, beside functions with the names of the aggregator's and of a runtime's. If the
// linker took one of these for theirs, it would refuse to link, or the checks would abort.
#pragma once

#include <cstdlib>

#include "solution.hpp"

struct Aggregator {
  void start();
};
struct Condition {
  void notify_one();
};

// NOLINTBEGIN(misc-definitions-in-headers): a program has one answer.
void Aggregator::start() {
  std::abort();
}
void Condition::notify_one() {
  std::abort();
}
// NOLINTEND(misc-definitions-in-headers)
