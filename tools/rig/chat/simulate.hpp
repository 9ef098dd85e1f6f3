// Lets a crowd loose on the answer's chat server.
#pragma once

#include "chat/plan.hpp"

namespace unblock_checks {

void simulate(const Plan& plan, Narration narration = Narration::calls);

// Fails with the story of the first of those seeds that fails, shrunk.
void simulate_seeds(std::uint32_t first, std::uint32_t last);

}  // namespace unblock_checks
