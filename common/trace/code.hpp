// Quotes a line of the program, from the file that it was built from.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace trace {

struct Code {
  std::string file;  // From the course's folder, if it is in there.
  std::size_t line = 0;
  std::size_t first_line = 0;
  std::vector<std::string> lines = {};  // That one, and some on each side.
  std::string why_missing = {};         // If there are none.
};

// `file` and `line` are as the compiler gave them. If that line only tells the trace of a system
// call, and `call` names it, then the call's own line is quoted instead.
Code quote(const std::filesystem::path& program, const std::filesystem::path& file,
           std::size_t line, std::string_view call = {});

}  // namespace trace
