// Where there is any doubt about which lines ran, it gives the reason and no lines.
#include "trace/code.hpp"

#include <algorithm>
#include <fstream>

namespace trace {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t lines_on_each_side = 15;

// A stage's files are links, and a compiler may name a file from the folder in which it ran.
fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return weakly_canonical(BUILD_FOLDER / path, ignored);
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return path.string().starts_with((real_path(folder) / "").string());
}

std::vector<std::string> read_lines(const fs::path& path) {
  std::ifstream in{path};
  std::vector<std::string> lines;
  for (std::string line; std::getline(in, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line);
  }
  return lines;
}

}  // namespace

std::string name_in_course(const fs::path& file) {
  const fs::path path = real_path(file);
  const bool is_ours = is_inside(path, COURSE_FOLDER);
  return is_ours ? path.lexically_relative(real_path(COURSE_FOLDER)) : path.filename();
}

Code quote(const fs::path& program, const fs::path& file, std::size_t line) {
  const fs::path path = real_path(file);
  Code code{name_in_course(path), line};
  const std::vector<std::string> lines = read_lines(path);
  std::error_code absent;
  const fs::path real_program = canonical(program, absent);
  // A copy of the program has a new date, which cannot show whether the file changed since.
  if (!is_inside(real_program, BUILD_FOLDER) && !is_inside(real_program, COURSE_FOLDER)) {
    code.why_missing = "the program was not run from where it was built";
  } else if (line > lines.size() ||
             last_write_time(path, absent) > last_write_time(program, absent)) {
    code.why_missing = code.file + " had changed since the program was built";
  } else {
    code.first_line = code.line - std::min(code.line - 1, lines_on_each_side);
    const std::size_t last_line = std::min(code.line + lines_on_each_side, lines.size());
    code.lines.assign(&lines[code.first_line - 1], lines.data() + last_line);
  }
  return code;
}

}  // namespace trace
