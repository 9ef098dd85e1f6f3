// An exercise's folder holds what is given, but also spoilers, and the work of whoever owns this
// copy of the course. Another person's answer must get only the first.
#include "sources.hpp"

#include <algorithm>
#include <iomanip>
#include <mutex>
#include <set>
#include <sstream>
#include <utility>

#include "process/scratch_folder.hpp"
#include "recipe.hpp"
#include "terminal/text.hpp"

namespace judge {
namespace {

using Paths = std::vector<fs::path>;

// The build may have been made from another copy of the course, or through a link.
std::set<fs::path> roots_of(const Exercise& exercise) {
  return {exercise.root, UNBLOCK_ROOT};
}

Paths exercises_folders(const Exercise& exercise) {
  Paths folders;
  for (const fs::path& root : roots_of(exercise)) {
    for (const Exercise& each : all_exercises(root)) folders.push_back(each.folder);
  }
  return folders;
}

bool is_within_any(const fs::path& file, const Paths& places) {
  return std::ranges::any_of(places, [&](const fs::path& place) { return is_within(file, place); });
}

// The compiler lists them as a rule for make, in which a name's spaces are escaped. Those that are
// the system's, or copies in `where`, are left out.
Paths files_read(const Exercise& exercise, const fs::path& where) {
  const std::string rule = read_file(where / "answer.d");
  const std::set<fs::path> roots = roots_of(exercise);
  Paths files;
  std::string name;
  for (std::size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
    const bool is_escape = rule[i] == '\\' || rule[i] == '$';
    if (is_escape) ++i;
    if (rule[i] != '\n' && (rule[i] != ' ' || is_escape)) {
      name += rule[i];
    } else if (!name.empty()) {
      const fs::path file = UNBLOCK_BUILD / fs::path{std::exchange(name, "")};
      if (is_within_any(file, {roots.begin(), roots.end()}) && !is_within(file, where)) {
        files.push_back(file);
      }
    }
  }
  return files;
}

// What the starter reads, and each folder inside an exercise's that is on the include path.
Paths find_given(const Exercise& exercise) {
  const process::ScratchFolder scratch;
  const Recipe recipe{exercise, exercise.checks()};
  std::vector<std::string> words =
      lay_out(exercise, Answer{exercise.starter()}, exercise.checks(), scratch.path());
  std::ranges::replace(words, std::string{"-MD"}, "-M");  // That compiles nothing.
  const process::Outcome outcome = run_in(recipe.folder(), words, std::chrono::minutes{5}, {});
  if (outcome.status != 0) {
    throw std::runtime_error{"the compiler fails on the starter:\n" + first_lines(outcome.err, 5)};
  }
  Paths given = files_read(exercise, scratch.path());
  const Paths folders = exercises_folders(exercise);
  for (const fs::path& path : recipe.paths()) {
    if (is_directory(path) && is_within_any(path.parent_path(), folders)) given.push_back(path);
  }
  return given;
}

const Paths& given_in(const Exercise& exercise) {
  static std::mutex mutex;
  static std::map<std::string, Paths> known;
  const std::lock_guard lock{mutex};
  if (!known.contains(exercise.name)) known[exercise.name] = find_given(exercise);
  return known[exercise.name];
}

// The #line gives the copy the name of the original.
void write_copy(const fs::path& copy, const fs::path& original, const std::string& text) {
  std::ostringstream numbered;
  numbered << "#line 1 " << std::quoted(terminal::printable(original.string())) << '\n';
  create_directories(copy.parent_path());
  write_file(copy, numbered.str() + text + '\n');
}

bool is_forbidden(const Exercise& exercise, const Answer& answer, const fs::path& file,
                  const fs::path& root) {
  if (std::count(file.begin(), file.end(), "spoilers") > 0) return true;
  if (!answer.is_handed_in && is_within(root / file, exercise.folder)) return false;
  if (answer.is_handed_in && is_within_any(root / file, exercises_folders(exercise))) {
    return !is_within_any(root / file, given_in(exercise));
  }
  const auto has_it = [&](const fs::path& path) { return is_within(root / file, root / path); };
  return file.extension() == ".cpp" || std::ranges::any_of(exercise.forbidden, has_it);
}

}  // namespace

std::vector<std::string> lay_out(const Exercise& exercise, const Answer& answer,
                                 const std::string& recipe, const fs::path& where) {
  const fs::path copy = where / "own" / ("the answer" + exercise.starter().extension().string());
  write_copy(copy, answer.file, answer.text);
  for (const auto& [header, text] : answer.headers) {
    if (!answer.is_handed_in) break;  // The exercise's folder is on the include path.
    // It may have been handed in with a copy of the course, whose files do not replace ours.
    const fs::path original = answer.file.parent_path() / header;
    const Paths& given = given_in(exercise);
    if (is_within_any(exercise.folder / header, given) || is_within_any(original, given)) continue;
    if (is_within(original, exercise.mine())) continue;
    write_copy(where / "own" / header, original, text);
  }
  // A header goes between the exercise's task.hpp and adapter.hpp.
  std::string unit = "#include \"own/" + copy.filename().string() + "\"\n";
  if (copy.extension() == ".hpp") {
    unit = "#include \"task.hpp\"\n" + unit + "#include \"adapter.hpp\"\n";
  }
  write_file(where / "answer.cpp", unit);
  std::vector<std::string> words = Recipe{exercise, recipe}.compiler();
  words.insert(words.begin() + 1, {"-iquote", where / "own"});
  words.insert(words.end(), {"-MD", "-MF", where / "answer.d", "-MT", "answer.o"});
  words.insert(words.end(), {"-o", where / "answer.o", "-c", where / "answer.cpp"});
  return words;
}

fs::path first_forbidden(const Exercise& exercise, const Answer& answer, const fs::path& where) {
  for (const fs::path& read : files_read(exercise, where)) {
    for (const fs::path& root : roots_of(exercise)) {
      if (!is_within(read, root) || is_within(read, UNBLOCK_BUILD)) continue;
      fs::path file = relative(read, root);
      if (is_forbidden(exercise, answer, file, root)) return file;
    }
  }
  return {};
}

std::vector<Access> compilers_access(const Exercise& exercise, const Answer& answer,
                                     const std::vector<Access>& more) {
  std::vector<Access> rules;
  const auto add = [&](const Paths& paths, Access::Right right) {
    for (const fs::path& path : paths) rules.push_back({path.lexically_normal(), right});
  };
  for (const fs::path& root : roots_of(exercise)) {
    const fs::path lesson = root / *relative(exercise.folder, exercise.root).begin();
    add({root / "common", root / "tools/rig", root / "step06_reactor", root / "labs", lesson},
        Access::Right::read);
  }
  Paths named = Recipe{exercise, exercise.checks()}.paths();
  // The root may be on the include path, and is where a teacher is likely to keep the class's work.
  std::erase_if(named, [](const fs::path& path) { return is_within(UNBLOCK_ROOT, path); });
  add(named, Access::Right::read);
  for (const Access& rule : more) {  // Naming a file elsewhere would only show that it exists.
    const auto shows_it = [&](const Access& other) { return is_within(rule.path, other.path); };
    if (std::ranges::any_of(rules, shows_it)) rules.push_back(rule);
  }
  add(exercises_folders(exercise), Access::Right::none);
  add(given_in(exercise), Access::Right::read);
  if (answer.beneath) {
    add(given_in(find_exercise(exercise.root, exercise.stands_on)), Access::Right::read);
  }
  return rules;
}

}  // namespace judge
