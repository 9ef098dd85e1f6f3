// Quotes a line of the program, from the file that it was built from.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace trace {

struct Code {
  std::string file;  // As name_in_course() gives it.
  std::size_t line = 0;
  std::size_t first_line = 0;
  std::vector<std::string> lines = {};  // That one, and some on each side.
  std::string why_missing = {};         // If there are none.
};

// The real file's path from the course's folder, or if it is not in there, its name alone.
std::string name_in_course(const std::filesystem::path& file);

// `file` and `line` are as the compiler gave them.
Code quote(const std::filesystem::path& program, const std::filesystem::path& file,
           std::size_t line);

}  // namespace trace
