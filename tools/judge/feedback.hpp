// A verdict in words, for the learner.
#pragma once

#include "verdict.hpp"

namespace judge {

// The stages or the checks, up to the first failure, and then its account.
std::string story_of(const Exercise& exercise, const Verdict& verdict, bool in_colour = false);

// The checks that failed, in groups that seem to have one cause each. Challenges are left out.
std::vector<std::vector<const Check*>> by_cause(const Verdict& verdict);

}  // namespace judge
