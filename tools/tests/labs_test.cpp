// The rule of dependence: which parts of the course may include which.
#include <map>
#include <set>
#include <sstream>

#include "testing/course.hpp"

namespace {

using Path = std::filesystem::path;  // From the course's root.
using Folders = std::vector<std::string>;

const Folders for_a_lab{"common", "step06_reactor", "labs/runtime", "labs/shared"};

// A file belongs to the innermost of these parts that it is in, and each lab is a part by itself.
// It may include from its own part, and from the folders on the right.
const std::map<Path, Folders> may_use{
    {"common/net", {}},
    {"common", {"common/net"}},
    {"step01_blocking", {"common"}},
    {"step02_nonblocking", {"common"}},
    {"step03_loop", {"common"}},
    {"step04_callbacks", {"common"}},
    {"step05_errors", {"common"}},
    {"step06_reactor", {"common", "step06_reactor/reactor"}},
    {"step06_reactor/reactor", {}},
    {"labs/runtime/library", {"step06_reactor/reactor", "common/net", "common/scope"}},
    {"labs/runtime/library/tests", for_a_lab},
    {"labs/runtime/exercise", for_a_lab},
    {"labs/runtime", {"common", "labs/runtime/library"}},
    {"labs/shared", {"common", "step06_reactor", "labs/runtime"}},
    {"labs", for_a_lab},
    {"benchmarks", {"common", "step06_reactor", "labs", "tools"}},
    {"tools", {"common", "step06_reactor", "labs"}},
};

bool is_in(const Path& file, const Path& folder) {
  return file.string().starts_with(folder.string() + "/");
}

// Such as labs/asio/exercise or step03_loop/exercises/2. Empty if it is in none.
Path exercise_of(const Path& file) {
  if (is_in(file, "tools")) return {};
  for (Path inner = file; inner.has_parent_path(); inner = inner.parent_path()) {
    Path outer = inner.parent_path();
    if (outer.filename() == "exercise") return outer;
    if (outer.filename() == "exercises") return inner;
  }
  return {};
}

Path part_of(const Path& file) {
  Path part = file;
  while (part.has_parent_path() && !may_use.contains(part) && part.parent_path() != "labs") {
    part = part.parent_path();
  }
  return part;
}

bool may_include(const Path& file, const Path& header) {
  if (!exercise_of(header).empty()) return exercise_of(header) == exercise_of(file);
  if (!exercise_of(file).empty() && is_in(header, "tools/rig")) return true;  // For its checks.
  const Path part = part_of(file);
  if (part == part_of(header)) return true;
  const Folders& folders = may_use.at(may_use.contains(part) ? part : part.parent_path());
  return std::ranges::any_of(folders, [&](const Path& folder) { return is_in(header, folder); });
}

// Looks in each folder above `file`, and then in those that the build has on its include paths.
// Empty if it is not one of the course's headers.
Path find_header(const Path& file, const Path& name) {
  std::vector<Path> folders{file.parent_path()};
  while (!folders.back().empty()) folders.push_back(folders.back().parent_path());
  folders.insert(folders.end(), {"common", "labs", "labs/runtime/library", "step06_reactor/reactor",
                                 "step06_reactor", "benchmarks", "tools/rig", "tools/unblock"});
  for (const Path& folder : folders) {
    if (is_regular_file(course_root / folder / name)) return (folder / name).lexically_normal();
  }
  return {};
}

std::set<Path> headers_in(const Path& file, const std::string& text) {
  const std::string directive = "#include ";
  std::set<Path> headers;
  std::istringstream lines{text};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(directive)) continue;
    const std::string rest = line.substr(directive.size() + 1);
    const Path header = find_header(file, rest.substr(0, rest.find_first_of("\">")));
    if (!header.empty()) headers.insert(header);
  }
  return headers;
}

using Includes = std::map<Path, std::set<Path>>;

Includes all_includes() {
  Includes includes;
  for (const auto& [name, text] : course_files({".cpp", ".hpp"})) {
    const Path file = name.substr(1);
    includes[file] = headers_in(file, text);
  }
  return includes;
}

// Strikes out each file whose headers have all been struck out. Only a circle can stop that.
Includes circles_in(Includes includes) {
  for (std::size_t before = 0; before != includes.size();) {
    before = includes.size();
    for (auto& [file, headers] : includes) {
      std::erase_if(headers, [&](const Path& header) { return !includes.contains(header); });
    }
    std::erase_if(includes, [](const auto& entry) { return entry.second.empty(); });
  }
  return includes;
}

TEST(Dependence, EveryIncludeKeepsToTheTableAndNoneGoesRoundInACircle) {
  const Includes includes = all_includes();
  ASSERT_THAT(includes.at("labs/shared/tasks.hpp"),
              testing::Contains("labs/runtime/library/unblock/runtime.hpp"));
  for (const auto& [file, headers] : includes) {
    for (const Path& header : headers) {
      EXPECT_TRUE(may_include(file, header)) << file << " includes " << header;
    }
  }
  EXPECT_THAT(circles_in(includes), testing::IsEmpty());
}

TEST(Dependence, TheTableRefusesAnotherLabOrStepAndAnExercise) {
  EXPECT_FALSE(may_include("labs/cancellation/a.cpp", "labs/coroutines/b.hpp"));
  EXPECT_FALSE(may_include("step05_errors/a.cpp", "step06_reactor/reactor/b.hpp"));
  EXPECT_FALSE(may_include("labs/runtime/exercise/a.cpp", "step06_reactor/exercises/loop/b.hpp"));
}

}  // namespace
