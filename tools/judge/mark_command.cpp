// ./workshop mark: many answers, side by side and confined, with feedback for each.
#include <algorithm>
#include <cctype>
#include <fstream>
#include <iostream>
#include <mutex>

#include "commands.hpp"
#include "feedback.hpp"
#include "marks.hpp"
#include "terminal/text.hpp"

namespace judge {
namespace {

struct Marking {
  Exercise exercise;
  std::vector<std::string> files;
  fs::path loop;  // From each answer's folder.
  Confinement confinement;
};

// So that an editor's line endings and indents make no difference.
std::string without_spaces(std::string text) {
  std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return text;
}

// Not a link, or one pupil could have another's header, or one of ours, taken for their answer.
bool is_plain_file(const fs::path& file) {
  return is_regular_file(symlink_status(file));
}

// Throws std::invalid_argument, with a phrase that says why it is not worth compiling.
Answer read_answer(const Marking& marking, const Exercise& exercise, const fs::path& file) try {
  if (is_directory(file)) throw std::invalid_argument{"is a folder; name the answer's file in it"};
  // A link in what was handed in could lead to our solution, or to any file of the teacher's.
  if (marking.confinement && !is_within(file, absolute(file).parent_path())) {
    throw std::invalid_argument{"is a link to a file outside its folder"};
  }
  Answer answer{file};
  answer.is_handed_in = true;
  const std::string text = without_spaces(answer.text);
  if (text.empty()) throw std::invalid_argument{"is empty"};
  if (text == without_spaces(read_file(exercise.starter()))) {
    throw std::invalid_argument{"is the starter, untouched"};
  }
  for (const auto& [header, its_text] : answer.headers) {
    for (const std::string& other : marking.files) {
      if (!is_plain_file(other) || !equivalent(answer.file.parent_path() / header, other)) continue;
      throw std::invalid_argument{"includes " + shown(other) + ", which is another of the answers"};
    }
  }
  return answer;
} catch (const std::runtime_error& error) {
  throw std::invalid_argument{std::string{"cannot be read: "} + error.what()};
}

// As at home, it is the author's own loop only if that is solved.
std::shared_ptr<const Answer> own_loop(const Marking& marking, const Answer& answer) try {
  if (marking.loop.empty()) return nullptr;
  const Exercise lower = find_exercise(marking.exercise.root, marking.exercise.stands_on);
  const Answer loop = read_answer(marking, lower, answer.file.parent_path() / marking.loop);
  const Verdict verdict = verdict_on(lower, loop, Extent::to_first_failure, marking.confinement);
  return verdict.is_solved() ? std::make_shared<const Answer>(loop) : nullptr;
} catch (const std::invalid_argument&) {
  return nullptr;
}

// Returns false if the machine was at fault.
bool judge_one(const Marking& marking, Mark& mark) try {
  Answer answer = read_answer(marking, marking.exercise, mark.file);
  answer.beneath = own_loop(marking, answer);
  mark.verdict = verdict_on(marking.exercise, answer, Extent::every_check, marking.confinement);
  mark.answer = answer;
  return true;
} catch (const std::invalid_argument& reason) {
  mark.verdict = {.fault = reason.what(), .fault_account = "So it was not marked."};
  return true;
} catch (const std::runtime_error& error) {
  mark.verdict = {.fault = "met a fault of the machine", .fault_account = error.what()};
  return false;
}

bool judge_all(const Marking& marking, std::vector<Mark>& marks) {
  std::mutex progress;
  std::size_t done = 0;
  bool is_machine_sound = true;
  side_by_side(marks.size(), [&](std::size_t i) {
    const bool was_judged = judge_one(marking, marks[i]);
    const std::lock_guard lock{progress};
    std::cerr << '[' << ++done << '/' << marks.size() << "] " << shown(marks[i].file) << '\n';
    if (!was_judged) std::cerr << "workshop: " << marks[i].verdict.fault_account << '\n';
    is_machine_sound &= was_judged;
  });
  // An answer that never ran is still marked out of all the checks, which the starter can list.
  const auto ran =
      std::ranges::find_if(marks, [](const Mark& mark) { return !mark.verdict.checks.empty(); });
  const std::vector<Check> all =
      ran != marks.end() ? ran->verdict.checks
                         : verdict_on(marking.exercise, Answer{marking.exercise.starter()}).checks;
  for (Mark& mark : marks) {
    if (!mark.verdict.checks.empty()) continue;
    for (const Check& check : all) {
      mark.verdict.checks.push_back({check.stage, check.name, check.is_challenge});
    }
  }
  return is_machine_sound;
}

// Each cause has its story told once.
std::string feedback_on(const Exercise& exercise, const Mark& mark) {
  std::string text =
      shown(mark.file) + ": " + mark.word() + "\n\n" + story_of(exercise, mark.verdict);
  for (const std::vector<const Check*>& group : by_cause(mark.verdict)) {
    if (group.front() != mark.verdict.first_failure()) {
      text += "\nAlso FAILED  " + group.front()->name + "\n\n" + group.front()->account + '\n';
    }
    if (group.size() > 1) text += "\nThese seem to fail for the same cause:\n";
    for (std::size_t i = 1; i < group.size(); ++i) {
      text += "  " + exercise.at_stage(group[i]->stage).full_name() + "  " + group[i]->name + '\n';
    }
  }
  return text;
}

// The number keeps apart two answers whose names come to the same.
std::string feedback_name(const std::string& file, std::size_t number) {
  std::string name = file.substr(file.size() - std::min<std::size_t>(file.size(), 200));
  std::replace(name.begin(), name.end(), '/', '_');
  return std::to_string(number) + '-' + terminal::printable(name) + ".txt";
}

// Finds out before the marking, and not after it.
void expect_to_write(const fs::path& output, const std::vector<std::string>& files) {
  if (output.empty()) return;
  for (const std::string& file : files) {
    std::error_code is_missing;
    if (equivalent(output, file, is_missing))
      throw Refusal{shown(output) + " is one of the answers"};
  }
  // As after `--csv *.cpp`, where the first answer is taken for the option's value.
  if (output.extension() == ".cpp" || output.extension() == ".hpp") {
    throw Refusal{shown(output) + " looks like an answer, and is not overwritten"};
  }
  if (!std::ofstream{output, std::ios::app}) throw Refusal{"cannot write " + shown(output)};
}

// The class may be kept among the course's sources, which the compiler can read.
std::vector<Access> hiding(const std::vector<std::string>& files) {
  std::vector<Access> rules;
  for (const std::string& file : files) {
    if (is_plain_file(file)) rules.push_back({fs::canonical(file), Access::Right::none});
  }
  return rules;
}

}  // namespace

int mark_command(const Invocation& invocation) {
  std::vector<std::string> words;
  fs::path csv;
  fs::path junit;
  fs::path feedback;
  fs::path loop;
  bool is_unconfined = false;
  const auto into = [](fs::path& path) {
    return [&path](const std::string& word) { path = word; };
  };
  app::CommandLine command_line{"workshop", ""};
  command_line.rest("NAME FILE", words, "");
  command_line.option("--csv", "FILE", "", into(csv));
  command_line.option("--junit", "FILE", "", into(junit));
  command_line.option("--feedback", "FOLDER", "", into(feedback));
  command_line.option("--loop", "FILE", "", into(loop));
  command_line.flag("--unconfined", is_unconfined, "");
  command_line.parse(invocation.argc, invocation.argv);
  if (words.size() < 2) throw Refusal{"mark takes an exercise, and then the answers' files"};
  const Exercise exercise = find_exercise(invocation.root, words.front());
  if (!loop.empty() && exercise.stands_on.empty()) throw Refusal{"--loop is for the runtime"};
  Marking marking{exercise, {words.begin() + 1, words.end()}, loop, {}};
  std::vector<Mark> marks;
  for (const std::string& file : marking.files) {
    if (!exists(fs::symlink_status(file))) throw Refusal{"there is no file '" + shown(file) + "'"};
    marks.push_back({file});
  }
  if (!is_unconfined) {
    expect_confinement();
    marking.confinement = hiding(marking.files);
  }
  expect_to_write(csv, marking.files);
  expect_to_write(junit, marking.files);
  if (!csv.empty() && !junit.empty() && equivalent(csv, junit)) {
    throw Refusal{"--csv and --junit name the same file"};
  }
  if (!feedback.empty()) create_directories(feedback);

  prepare(exercise, exercise.checks());
  if (!loop.empty()) prepare(exercise, find_exercise(exercise.root, exercise.stands_on).checks());
  const bool is_machine_sound = judge_all(marking, marks);
  std::cout << as_table(marks);
  if (!csv.empty()) write_file(csv, as_csv(exercise, marks));
  if (!junit.empty()) write_file(junit, as_junit(exercise, marks));
  for (std::size_t i = 0; !feedback.empty() && i < marks.size(); ++i) {
    write_file(feedback / feedback_name(marks[i].file, i + 1), feedback_on(exercise, marks[i]));
  }
  return is_machine_sound ? 0 : 2;
}

}  // namespace judge
