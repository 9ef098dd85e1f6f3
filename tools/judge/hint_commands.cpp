// ./workshop hint, solution and reset. The first two show sections of a page in spoilers/.
#include <algorithm>
#include <fstream>
#include <iostream>

#include "commands.hpp"

namespace judge {
namespace {

int number_in(const fs::path& note) {
  int number = 0;
  std::ifstream{note} >> number;
  return number;
}

fs::path spoilers_page(const Exercise& exercise) {
  return exercise.folder / "spoilers" / exercise.page().filename();
}

// With no stage named, it takes the one that last failed.
Exercise open_spoilers(Exercise exercise) {
  if (exercise.stages > 0 && exercise.stage == 0) {
    exercise.stage = std::clamp(number_in(exercise.note("reached")), 1, exercise.stages);
  }
  if (!exists(spoilers_page(exercise))) {
    throw Refusal{"this copy of the course has no hints or solution for " + exercise.full_name()};
  }
  if (exercise.stage > 0) {
    std::cout << "For stage " << exercise.stage << ", " << exercise.title() << ":\n\n";
  }
  return exercise;
}

std::string section(const Exercise& exercise, const std::string& heading) {
  std::string text;
  bool is_inside = false;
  for (std::string line : split(read_file(spoilers_page(exercise)))) {
    if (line.ends_with('\r')) line.pop_back();
    if (line.starts_with("## ")) is_inside = line == "## " + heading;
    if (is_inside && !line.starts_with("<!--") && !line.starts_with("```")) text += line + '\n';
  }
  return text.empty() || text.ends_with("\n\n") ? text : text + '\n';
}

}  // namespace

// Each call shows one more than the last: first the failed check's own, and then the three tiers.
int hint_command(const Invocation& invocation) {
  const Exercise exercise = open_spoilers(invocation.exercise("hint: shows the next hint"));
  const std::string failed = read_file(exercise.at_stage(0).note("failed"));
  const std::string particular = section(exercise, "If \"" + failed + "\" fails");
  std::cout << particular;
  if (!particular.empty() && read_file(exercise.note("answered")) != failed) {
    write_file(exercise.note("answered"), failed);
    std::cout << "Run this again for the next.\n";
    return 0;
  }
  const int tier = std::clamp(number_in(exercise.note("tier")), 0, 2) + 1;
  write_file(exercise.note("tier"), std::to_string(tier));
  for (int i = 1; i <= tier; ++i) std::cout << section(exercise, "Hint " + std::to_string(i));
  std::cout << (tier < 3 ? "Run this again for the next.\n"
                         : "That was the last. ./workshop solution " + exercise.full_name() +
                               " shows an answer.\n");
  return 0;
}

int solution_command(const Invocation& invocation) {
  std::cout << section(open_spoilers(invocation.exercise("solution: explains ours")), "Solution");
  return 0;
}

int reset_command(const Invocation& invocation) {
  const Exercise exercise = invocation.exercise("reset: starts again, and keeps a copy");
  if (exercise.stage > 0) {
    throw Refusal{"all the stages are in one file; to start it again, reset " + exercise.name};
  }
  const fs::path copy = begin_again(exercise);
  if (!copy.empty()) std::cout << "Your work is kept as " << shown(copy) << '\n';
  for (const fs::directory_entry& note : fs::directory_iterator{exercise.note("").parent_path()}) {
    if (note.path().filename().string().starts_with(exercise.name + '.')) remove(note);
  }
  std::cout << shown(exercise.mine()) << " is the starter again.\n";
  return 0;
}

}  // namespace judge
