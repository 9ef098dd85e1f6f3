// Made-up programs, for the mixtures that nobody thought to write a check for.
#pragma once

namespace unblock_checks {

// Has the referee follow that many, which ask only for what the pages up to that stage promise.
// One that fails is cut down for as long as it still fails.
void try_random_programs(int stage, unsigned count);

}  // namespace unblock_checks
