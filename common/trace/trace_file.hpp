// A run in the Trace Event format, as docs/traces.md describes it.
#pragma once

#include <ostream>

#include "trace/run.hpp"

namespace trace {

inline constexpr int format_version = 4;
inline constexpr int first_source_row = 10;

void write_trace(const Run& run, std::ostream& out);

}  // namespace trace
