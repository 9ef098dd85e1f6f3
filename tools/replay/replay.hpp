// Traces in, and one self-contained web page out.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

// Runs that share a time axis.
struct TraceGroup {
  std::string title;
  std::vector<std::string> traces;  // From load_trace().
};

// The file's text. Throws std::invalid_argument, with the cause, unless it is a trace.
std::string load_trace(const std::filesystem::path& file);

// Throws std::system_error.
void write_replay(const std::vector<TraceGroup>& groups, const std::filesystem::path& file);
