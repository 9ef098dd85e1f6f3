// A run as a chart for the terminal.
#pragma once

#include <string>

#include "trace/run.hpp"

namespace trace {

// At most 80 columns wide and, however many sources there are, about 30 lines long.
std::string draw_timeline(const Run& run, bool in_colour);

// "321 ms", "4.2 ms" or "12.3 s".
std::string format_time(std::chrono::duration<double, std::milli> time);

}  // namespace trace
