// Finds the line of the program that called a loop, from the stack and the compiler's line tables.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "trace/run.hpp"

namespace trace {

// The return addresses of the calls under way, as far out as `outermost`, and then those of
// `earlier`.
Stack stack_here(const void* outermost, const Stack& earlier);

using FileAndLine = std::pair<std::string, std::size_t>;

// For each of the run's stacks, the innermost line that is the program's own. Line 0 is none.
std::vector<FileAndLine> find_callers(const Run& run);

}  // namespace trace
