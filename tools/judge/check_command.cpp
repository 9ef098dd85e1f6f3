// ./workshop check: one answer, the list of them all, or a check at each save.
#include <unistd.h>

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <optional>
#include <thread>

#include "commands.hpp"
#include "feedback.hpp"
#include "my_answer.hpp"
#include "recipe.hpp"
#include "terminal/colour.hpp"

namespace judge {
namespace {

void tell(const Exercise& exercise, const Answer& answer, const Verdict& verdict) {
  std::cout << whose_beneath(exercise, answer)
            << story_of(exercise, verdict, terminal::wants_colour(STDOUT_FILENO));
}

void congratulate(const Exercise& exercise, const Verdict& verdict) {
  const Exercise last = exercise.at_stage(verdict.last_required_stage());
  std::cout << '\n'
            << paint("Exercise " + exercise.full_name() + " is solved.", terminal::Colour::green,
                     terminal::wants_colour(STDOUT_FILENO));
  if (exists(last.hints())) {
    std::cout << " ./workshop solution " << exercise.full_name() << " shows ours.";
  }
  std::cout << '\n';
  if (exercise.stages == 0 || exercise.stage > 0) return;
  write_file(exercise.note("reached"), std::to_string(last.stage));
  std::cout << "Now see it run: " << shown(last.page()) << " says how.\n";
}

// Tells the learner what is next, and leaves a note of it for `hint`.
void point_the_way(const Exercise& exercise, const Verdict& verdict) {
  const Check* const failure =
      verdict.is_solved() ? verdict.first_missed_challenge() : verdict.first_failure();
  const Exercise whole = exercise.at_stage(0);
  const Exercise reached = failure != nullptr ? exercise.at_stage(failure->stage) : exercise;
  if (verdict.compiles) write_file(whole.note("failed"), failure != nullptr ? failure->name : "");
  if (verdict.is_solved()) {
    congratulate(exercise, verdict);
    if (failure != nullptr) std::cout << "The challenge is in " << shown(reached.page()) << '\n';
    return;
  }
  std::cout << "\nNot solved yet. Edit " << shown(exercise.mine()) << '\n';
  if (reached.stage > 0) {
    write_file(whole.note("reached"), std::to_string(reached.stage));
    std::cout << "The task is in " << shown(reached.page()) << '\n';
  }
  std::string offers;
  if (exists(exercise.folder / "spoilers")) offers = "./workshop hint " + reached.full_name();
  if (failure != nullptr) {
    offers +=
        (offers.empty() ? "./workshop debug " : ", or ./workshop debug ") + reached.full_name();
  }
  if (!offers.empty()) std::cout << "Stuck? " << offers << '\n';
}

// An editor may remove or empty the file for a moment as it saves.
bool has_been_saved(const Answer& answer) try {
  const Answer now{answer.file};
  return !now.text.empty() && (now.text != answer.text || now.headers != answer.headers);
} catch (const Refusal&) {
  return false;
}

// Returns the answer that it judged, unless that solves the exercise.
std::optional<Answer> check_mine(const Exercise& exercise) {
  prepare(exercise, exercise.checks());
  begin(exercise);
  tell_editors(exercise.root);
  while (true) {
    const Answer answer = my_answer(exercise);
    const Verdict verdict = verdict_on(exercise, answer);
    if (has_been_saved(answer)) continue;
    tell(exercise, answer, verdict);
    point_the_way(exercise, verdict);
    if (verdict.is_solved()) forget_failures(exercise);
    return verdict.is_solved() ? std::nullopt : std::optional{answer};
  }
}

int check_file(const Exercise& exercise, Answer answer) {
  answer.is_handed_in = true;
  prepare(exercise, exercise.checks());
  const Verdict verdict = verdict_on(exercise, answer);
  tell(exercise, answer, verdict);
  std::cout << (verdict.is_solved() ? "\nIt solves" : "\nIt does not solve") << " exercise "
            << exercise.full_name() << ".\n";
  return verdict.is_solved() ? 0 : 1;
}

bool can_prepare(const Exercise& exercise) try {
  prepare(exercise, exercise.checks());
  return true;
} catch (const std::runtime_error&) {
  return false;
}

bool is_solved(const Exercise& exercise) {
  return is_begun(exercise) && verdict_on(exercise, Answer{exercise.mine()}).is_solved();
}

void show_progress(const fs::path& root) {
  const std::vector<Exercise> exercises = all_exercises(root);
  std::vector<std::string> states;
  states.reserve(exercises.size());
  for (const Exercise& each : exercises) {
    states.emplace_back(!is_begun(each)     ? "not begun"
                        : can_prepare(each) ? "not yet"
                                            : "not built");
  }
  side_by_side(exercises.size(), [&](std::size_t i) {
    if (states[i] == "not yet" && is_solved(exercises[i])) states[i] = "solved";
  });
  const Exercise* next = nullptr;
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    std::cout << std::left << std::setw(14) << exercises[i].name << std::setw(11) << states[i]
              << exercises[i].title() << '\n';
    if (next == nullptr && states[i] != "solved") next = &exercises[i];
  }
  if (next == nullptr) {
    std::cout << "\nThey are all solved.\n";
  } else {
    std::cout << "\nNext: read " << shown(next->page()) << ", and run ./workshop check "
              << next->name << '\n';
  }
}

void watch_until_solved(const Exercise& exercise) {
  std::cout << "\n== " << exercise.full_name() << ": " << shown(exercise.page()) << "\n\n";
  while (const std::optional<Answer> judged = check_mine(exercise)) {
    std::cout << "Waiting for you to save it. Ctrl-C stops.\n";
    while (!has_been_saved(*judged)) std::this_thread::sleep_for(std::chrono::milliseconds{300});
    if (terminal::is_interactive(STDOUT_FILENO)) std::cout << "\033[H\033[2J";
  }
}

void watch_from(const fs::path& root, const std::string& name) {
  std::vector<Exercise> rest = all_exercises(root);
  if (!name.empty()) {
    const Exercise first = find_exercise(root, name);
    watch_until_solved(first);
    const auto is_first = [&](const Exercise& each) { return each.name == first.name; };
    rest.erase(rest.begin(), std::find_if(rest.begin(), rest.end(), is_first) + 1);
  }
  for (const Exercise& exercise : rest) {
    if (can_prepare(exercise) && !is_solved(exercise)) watch_until_solved(exercise);
  }
  std::cout << "\nThat was the last exercise.\n";
}

}  // namespace

int check_command(const Invocation& invocation) {
  std::string name;
  std::vector<std::string> files;
  bool takes_ours = false;
  bool watches = false;
  app::CommandLine command_line{"workshop", ""};
  command_line.option("name", "NAME", "", [&](const std::string& word) { name = word; });
  command_line.option("--file", "FILE", "",
                      [&](const std::string& word) { files.push_back(word); });
  command_line.flag("--solution", takes_ours, "");
  command_line.flag("--watch", watches, "");
  command_line.parse(invocation.argc, invocation.argv);
  if (files.size() + (takes_ours ? 1 : 0) + (watches ? 1 : 0) > 1) {
    throw Refusal{"check takes only one of --solution, --file FILE and --watch"};
  }
  if (watches) {
    watch_from(invocation.root, name);
    return 0;
  }
  if (invocation.argc == 1) {
    show_progress(invocation.root);
    return 0;
  }
  const Exercise exercise = find_exercise(invocation.root, name);
  if (!files.empty()) return check_file(exercise, Answer{files.front()});
  if (!takes_ours) return check_mine(exercise) ? 1 : 0;
  if (!exists(exercise.solution))
    throw Refusal{"this copy of the course has no solution to " + name};
  return check_file(exercise, Answer{exercise.solution});
}

}  // namespace judge
