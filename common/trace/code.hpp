// Quotes a line of the program, from the file that it was built from.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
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

// g++'s line tables give the call in `co_await call()` the line of the coroutine's closing brace.
// Given such a line, this returns the co_await's, or 0 if several co_awaits make that call. It
// returns any other line unchanged.
std::size_t line_of_await(const std::filesystem::path& file, std::size_t line,
                          std::string_view call);

// `file` and `line` are as the compiler gave them. If that line only tells the trace of a system
// call, and `call` names it, then the call's own line is quoted instead.
Code quote(const std::filesystem::path& program, const std::filesystem::path& file,
           std::size_t line, std::string_view call = {});

}  // namespace trace
