// The rules on includes: which parts of the course may include which, and what each file must.
#include <algorithm>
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
// One that is not the course's comes back as it was named.
Path find_header(const Path& file, const Path& name) {
  std::vector<Path> folders{file.parent_path()};
  while (!folders.back().empty()) folders.push_back(folders.back().parent_path());
  folders.insert(folders.end(), {"common", "labs", "labs/runtime/library", "step06_reactor/reactor",
                                 "step06_reactor", "benchmarks", "tools/rig", "tools/unblock"});
  for (const Path& folder : folders) {
    if (is_regular_file(course_root / folder / name)) return (folder / name).lexically_normal();
  }
  return name;
}

std::set<Path> headers_in(const Path& file, const std::string& text) {
  const std::string directive = "#include ";
  std::set<Path> headers;
  std::istringstream lines{text};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(directive)) continue;
    const std::string rest = line.substr(directive.size() + 1);
    headers.insert(find_header(file, rest.substr(0, rest.find_first_of("\">"))));
  }
  return headers;
}

using Includes = std::map<Path, std::set<Path>>;

Includes includes_in(const Texts& texts) {
  Includes includes;
  for (const auto& [name, text] : texts) {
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
  const Includes includes = includes_in(course_files({".cpp", ".hpp"}));
  ASSERT_THAT(includes.at("labs/shared/tasks.hpp"),
              testing::Contains("labs/runtime/library/unblock/runtime.hpp"));
  for (const auto& [file, headers] : includes) {
    for (const Path& header : headers) {
      if (!includes.contains(header)) continue;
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

// Some of the names that each precompiled header declares.
const std::map<std::string, std::vector<std::string>> precompiled_names{
    {"algorithm",
     {"ranges::", "sort(", "find(", "find_if(", "any_of(", "all_of(", "none_of(", "count(",
      "count_if(", "transform(", "clamp(", "reverse("}},
    {"any", {"any ", "any&", "any>", "any_cast"}},
    {"chrono", {"chrono"}},
    {"coroutine", {"coroutine_handle", "suspend_always", "suspend_never"}},
    {"deque", {"deque"}},
    {"filesystem", {"filesystem"}},
    {"functional", {"function<"}},
    {"future", {"future<", "promise<", "async("}},
    {"list", {"list<"}},
    {"map", {"map<", "multimap<"}},
    {"memory", {"unique_ptr", "shared_ptr", "weak_ptr", "make_unique", "make_shared"}},
    {"optional", {"optional"}},
    {"queue", {"queue<", "priority_queue<"}},
    {"set", {"set<", "multiset<"}},
    {"string", {"string ", "string{", "string&", "string>", "to_string("}},
    {"thread", {"thread ", "thread{", "thread>", "thread::", "jthread", "this_thread"}},
    {"vector", {"vector"}}};

// Adds all that `file` includes, itself or through the course's own headers.
void follow_includes(const Includes& includes, const Path& file, std::set<Path>& seen) {
  if (!seen.insert(file).second || !includes.contains(file)) return;
  for (const Path& header : includes.at(file)) follow_includes(includes, header, seen);
}

TEST(Includes, NoFileLeansOnThePrecompiledHeaders) {
  Texts texts = course_files({".cpp", ".hpp"});
  texts["/forgetful.cpp"] = "#include \"net/listener.hpp\"\nstd::string a;\nstd::";
  texts["/forgetful.cpp"] += "queue<int> b;\n";  // In two parts, or this file would lack it too.
  const Includes includes = includes_in(texts);
  std::vector<std::string> missing;
  for (const auto& source : texts) {
    std::set<Path> seen;
    follow_includes(includes, source.first.substr(1), seen);
    const auto is_used = [&](const std::string& name) {
      return source.second.find("std::" + name) != std::string::npos;
    };
    for (const auto& [header, names] : precompiled_names) {
      if (seen.contains(header) || std::ranges::none_of(names, is_used)) continue;
      missing.push_back(source.first + " lacks " + header);
    }
  }
  EXPECT_THAT(missing, testing::ElementsAre("/forgetful.cpp lacks queue"));
}

}  // namespace
