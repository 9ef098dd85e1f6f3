// ./workshop hint, solution and reset. The first two show sections of a page in spoilers/.
#include <algorithm>
#include <fstream>
#include <iostream>

#include "answer_text.hpp"
#include "commands.hpp"

namespace judge {
namespace {

int number_in(const fs::path& note) {
  int number = 0;
  std::ifstream{note} >> number;
  return number;
}

// With no stage named, it takes the one that last failed.
Exercise open_spoilers(Exercise exercise) {
  if (exercise.stages > 0 && exercise.stage == 0) {
    exercise.stage = std::clamp(number_in(exercise.note("reached")), 1, exercise.stages);
  }
  if (!exists(exercise.hints())) {
    throw Refusal{"this copy of the course has no hints or solution for " + exercise.full_name()};
  }
  return exercise;
}

std::string heading_of(const Exercise& exercise) {
  if (exercise.stage == 0) return "";
  return "For stage " + std::to_string(exercise.stage) + ", " + exercise.title() + ":\n\n";
}

// Our answer as far as that stage, in one file. The last stages may have none but the solution.
std::string our_answer(const Exercise& exercise) {
  if (!is_within(exercise.solution, exercise.folder)) return read_file(exercise.solution);
  const fs::path so_far = exercise.hints().replace_extension(exercise.solution.extension());
  return Answer{exists(so_far) ? so_far : exercise.solution}.flattened();
}

std::string section(const Exercise& exercise, const std::string& heading) {
  std::string text;
  bool is_inside = false;
  for (std::string line : split(read_file(exercise.hints()))) {
    if (line.ends_with('\r')) line.pop_back();
    if (line.starts_with("## ")) is_inside = line == "## " + heading;
    if (is_inside && !line.starts_with("<!--") && !line.starts_with("```")) text += line + '\n';
  }
  return text.empty() || text.ends_with("\n\n") ? text : text + '\n';
}

}  // namespace

// Each call shows one more than the last: first the failed check's own, and then the three tiers.
int hint_command(const Invocation& invocation) {
  const Exercise exercise = open_spoilers(invocation.exercise());
  const std::string failed = read_file(exercise.at_stage(0).note("failed"));
  const std::string particular = section(exercise, "If \"" + failed + "\" fails");
  std::cout << heading_of(exercise) << particular;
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

// The explanation is a comment, so that all of the output can be pasted.
int solution_command(const Invocation& invocation) {
  const Exercise exercise = open_spoilers(invocation.exercise());
  std::cout << our_answer(exercise) << '\n';
  for (const std::string& line : split(heading_of(exercise) + section(exercise, "Solution"))) {
    std::cout << (line.empty() ? "" : "// " + line) << '\n';
  }
  return 0;
}

int reset_command(const Invocation& invocation) {
  std::size_t stage = 0;
  app::CommandLine command_line{"workshop", ""};
  command_line.option("--to", "N", "",
                      [&](const std::string& word) { stage = app::parse_count(word, 0, 99); });
  const Exercise exercise = invocation.exercise(command_line);
  if (exercise.stage > 0) {
    throw Refusal{"all the stages are in one file; to begin this one again, reset " +
                  exercise.name + " --to " + std::to_string(exercise.stage - 1)};
  }
  std::string text = read_file(exercise.starter());
  std::string outcome = " is the starter again.\n";
  if (stage > 0) {
    const std::string number = std::to_string(stage);
    text = our_answer(open_spoilers(find_exercise(invocation.root, exercise.name + '.' + number)));
    outcome = " is now our answer as far as stage " + number + ".\n";
  }
  const fs::path copy = begin_again(exercise, text);
  if (!copy.empty()) std::cout << "Your work is kept as " << shown(copy) << '\n';
  for (const fs::directory_entry& note : fs::directory_iterator{exercise.note("").parent_path()}) {
    if (note.path().filename().string().starts_with(exercise.name + '.')) remove(note);
  }
  if (stage > 0) write_file(exercise.note("reached"), std::to_string(stage + 1));
  std::cout << shown(exercise.mine()) << outcome;
  return 0;
}

}  // namespace judge
