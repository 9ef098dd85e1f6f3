// CMake writes the list: a line for each exercise, of its name, folder and solution, what it
// stands on (which may be an empty word), and what it forbids.
#include "course.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "net/descriptor.hpp"
#include "process/process.hpp"
#include "terminal/text.hpp"

namespace judge {
namespace {

// While it is held, no other command makes or moves an answer in that folder.
net::Descriptor lock(const fs::path& folder) {
  net::Descriptor held{::open(folder.c_str(), O_RDONLY | O_CLOEXEC)};
  ::flock(held.get(), LOCK_EX);
  return held;
}

// On a full disk, a part of the text must not be left for an answer.
fs::path write_draft(const Exercise& exercise, const std::string& text) {
  fs::path draft = exercise.folder / "mine.draft";
  try {
    write_file(draft, text);
  } catch (const Refusal&) {
    remove(draft);
    throw;
  }
  return draft;
}

}  // namespace

Exercise Exercise::at_stage(int number) const {
  Exercise other = *this;
  other.stage = stages > 0 ? number : 0;
  return other;
}

std::string Exercise::full_name() const {
  return stage > 0 ? name + '.' + std::to_string(stage) : name;
}

std::string Exercise::checks() const {
  std::string target = "check_" + name;
  std::replace(target.begin(), target.end(), '.', '_');
  return target;
}

fs::path Exercise::starter() const {
  return folder / ("starter" + solution.extension().string());
}

fs::path Exercise::mine() const {
  return folder / ("mine" + solution.extension().string());
}

fs::path Exercise::page() const {
  return folder / (stage > 0 ? std::to_string(stage) + ".md" : "README.md");
}

fs::path Exercise::hints() const {
  return folder / "spoilers" / page().filename();
}

// A page begins "# Exercise 3.1: its title".
std::string Exercise::title() const {
  std::string line;
  std::getline(std::ifstream{page()}, line);
  const std::size_t colon = line.find(": ");
  return colon == std::string::npos ? "" : line.substr(colon + 2);
}

fs::path Exercise::note(const std::string& kind) const {
  create_directories(root / "build/hints");
  return root / "build/hints" / (full_name() + '.' + kind);
}

std::vector<Exercise> all_exercises(const fs::path& root) {
  std::vector<Exercise> exercises;
  for (const std::string& line : split(read_file(UNBLOCK_BUILD "/exercises/list.txt"))) {
    const std::vector<std::string> words = split(line + ' ', ' ');
    Exercise exercise{words.at(0),        root,        root / words.at(1),
                      root / words.at(2), words.at(3), {words.begin() + 4, words.end()}};
    while (exists(exercise.folder / (std::to_string(exercise.stages + 1) + ".md"))) {
      ++exercise.stages;
    }
    exercises.push_back(exercise);
  }
  return exercises;
}

Exercise find_exercise(const fs::path& root, const std::string& name) {
  std::string names;
  for (const Exercise& exercise : all_exercises(root)) {
    for (int stage = 0; stage <= exercise.stages; ++stage) {
      if (exercise.at_stage(stage).full_name() == name) return exercise.at_stage(stage);
    }
    if (name.starts_with(exercise.name + '.')) {
      throw Refusal{exercise.name + (exercise.stages == 0
                                         ? " has no stages"
                                         : " has stages 1 to " + std::to_string(exercise.stages))};
    }
    names += ' ' + exercise.name;
  }
  throw Refusal{"name one of these exercises:" + names};
}

void prepare(const Exercise& exercise, const std::string& recipe) {
  const int status = run_attached({exercise.root / "workshop", "build", "--recipe", recipe});
  if (status == 2) throw Refusal{""};  // It has said why.
  if (status != 0)
    throw std::runtime_error{"the course does not build, so no answer has been judged"};
}

void begin(const Exercise& exercise) {
  const net::Descriptor held = lock(exercise.folder);
  if (exists(symlink_status(exercise.mine()))) return;
  rename(write_draft(exercise, read_file(exercise.starter())), exercise.mine());
}

bool is_begun(const Exercise& exercise) {
  return exists(exercise.mine()) && read_file(exercise.mine()) != read_file(exercise.starter());
}

fs::path begin_again(const Exercise& exercise, const std::string& text) {
  const net::Descriptor held = lock(exercise.folder);
  const fs::path draft = write_draft(exercise, text);
  fs::path copy;
  if (is_begun(exercise)) {
    for (int number = 1; copy.empty() || exists(symlink_status(copy)); ++number) {
      copy = exercise.mine().replace_extension(std::to_string(number));
      copy += exercise.mine().extension();
    }
    rename(exercise.mine(), copy);
  }
  rename(draft, exercise.mine());
  return copy;
}

std::string read_file(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream{file, std::ios::binary}.rdbuf();
  return text.str();
}

void write_file(const fs::path& file, const std::string& text) {
  if (!(std::ofstream{file, std::ios::binary} << text << std::flush)) {
    throw Refusal{"cannot write " + shown(file) + ": " + std::generic_category().message(errno)};
  }
}

std::vector<std::string> split(const std::string& text, char end) {
  std::vector<std::string> parts;
  std::istringstream in{text};
  for (std::string part; std::getline(in, part, end);) parts.push_back(part);
  return parts;
}

bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

std::string first_lines(const std::string& text, std::size_t count) {
  std::vector<std::string> lines = split(text);
  lines.resize(std::min(lines.size(), count));
  std::string kept;
  for (const std::string& line : lines) kept += terminal::printable(line.substr(0, 1000)) + '\n';
  return kept;
}

bool is_within(const fs::path& path, const fs::path& place) {
  return (weakly_canonical(path) / "")
      .string()
      .starts_with((weakly_canonical(place) / "").string());
}

std::string shown(const fs::path& path) {
  const std::string here = fs::current_path() / "";
  return terminal::printable(
      path.string().substr(path.string().starts_with(here) ? here.size() : 0));
}

int run_attached(std::vector<std::string> words) {
  std::vector<char*> pointers(words.size() + 1);
  std::transform(words.begin(), words.end(), pointers.begin(),
                 [](auto& word) { return word.data(); });
  std::fflush(stdout);
  const pid_t child = ::fork();
  if (child < 0) throw std::system_error{errno, std::generic_category(), "fork"};
  if (child == 0) {
    ::execvp(pointers[0], pointers.data());
    std::perror(pointers[0]);
    std::_Exit(127);
  }
  const auto before = std::signal(SIGINT, SIG_IGN);  // Ctrl-C is the child's to deal with.
  int status = 0;
  ::waitpid(child, &status, 0);
  std::signal(SIGINT, before);
  if (process::shell_status(status) == 128 + SIGINT) std::raise(SIGINT);
  return process::shell_status(status);
}

}  // namespace judge
