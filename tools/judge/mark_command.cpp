// ./workshop mark: many answers, side by side, as a table, CSV, JUnit's XML and feedback.
#include <algorithm>
#include <array>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <mutex>
#include <sstream>

#include "commands.hpp"
#include "terminal/text.hpp"
#include "verdict.hpp"

namespace judge {
namespace {

struct Mark {
  std::string file;  // As it was given.
  Answer answer;
  Verdict verdict = {};
};

using Row = std::array<std::string, 7>;

std::string word_for(const Verdict& verdict) {
  return verdict.is_solved() ? "solved" : verdict.compiles ? "wrong" : "does not compile";
}

std::string first_failure_of(const Verdict& verdict) {
  if (const Check* const failure = verdict.first_failure()) return failure->name;
  if (verdict.compiles || !verdict.fault.empty()) return verdict.fault;
  const std::vector<std::string> lines = split(verdict.compiler_messages);
  for (const std::string& line : lines) {
    for (const char* sign : {"undefined ", "error: "}) {
      if (const auto at = line.find(sign); at != std::string::npos) return line.substr(at);
    }
  }
  return lines.empty() ? "" : lines.front();
}

Row row_of(const Mark& mark) {
  std::map<int, bool> is_passed;
  int checks_passed = 0;
  for (const Check& check : mark.verdict.checks) {
    if (check.is_challenge) continue;
    const bool passed = check.result == Check::Result::passed;
    is_passed.try_emplace(check.stage, true).first->second &= passed;
    checks_passed += passed ? 1 : 0;
  }
  const auto first_failed =
      std::find_if(is_passed.begin(), is_passed.end(), [](auto stage) { return !stage.second; });
  return {mark.file,
          word_for(mark.verdict),
          std::to_string(std::distance(is_passed.begin(), first_failed)),
          std::to_string(is_passed.size()),
          std::to_string(checks_passed),
          std::to_string(std::ranges::count(mark.verdict.checks, false, &Check::is_challenge)),
          first_failure_of(mark.verdict)};
}

std::string out_of(const std::string& some, const std::string& all) {
  return some + '/' + all;
}

void print_table(const std::vector<Mark>& marks) {
  std::size_t width = 4;
  for (const Mark& mark : marks) width = std::max(width, terminal::printable(mark.file).size());
  std::cout << terminal::fit("file", width)
            << "  verdict           stages  checks   first failure\n";
  for (const Mark& mark : marks) {
    const auto [file, verdict, stages_passed, stages, checks_passed, checks, failure] =
        row_of(mark);
    std::cout << terminal::fit(file, width) << "  " << std::left << std::setw(18) << verdict
              << std::setw(8) << out_of(stages_passed, stages) << std::setw(9)
              << out_of(checks_passed, checks) << terminal::printable(failure) << '\n';
  }
}

std::string as_cell(std::string text) {
  // A spreadsheet would take it for a formula.
  if (text.find_first_of("=+-@ \t\r\n") == 0) text.insert(0, "'");
  std::ostringstream cell;
  cell << std::quoted(terminal::as_utf8(text), '"', '"');
  return text.find_first_of(",;\"\t\r\n") == std::string::npos ? terminal::as_utf8(text)
                                                               : cell.str();
}

std::string as_csv(const std::vector<Mark>& marks) {
  std::string text = "file,verdict,stages_passed,stages,checks_passed,checks,first_failure\n";
  for (const Mark& mark : marks) {
    for (const std::string& cell : row_of(mark)) text += as_cell(cell) + ',';
    text.back() = '\n';
  }
  return text;
}

std::string as_xml(const std::string& text) {
  std::string safe;
  for (const std::string& line : split(text)) {
    if (!safe.empty()) safe += '\n';
    for (const char letter : terminal::printable(line)) {
      const bool is_markup = std::string_view{"<>&\""}.find(letter) != std::string_view::npos;
      safe += is_markup ? "&#" + std::to_string(letter) + ';' : std::string{letter};
    }
  }
  return safe;
}

// A suite for each answer, with a case for each check, and one for a failure that is no check's.
std::string as_suite(const Exercise& exercise, const Mark& mark) {
  std::vector<Check> checks = mark.verdict.checks;
  if (!mark.verdict.is_solved() && mark.verdict.first_failure() == nullptr) {
    checks.insert(checks.begin(), {1, "builds and starts", false, Check::Result::failed,
                                   story_of(exercise, mark.verdict)});
  }
  std::map<Check::Result, int> counts;
  std::ostringstream cases;
  for (const Check& check : checks) {
    ++counts[check.result];
    cases << "    <testcase classname=\"" << as_xml(mark.file) << "\" name=\"" << as_xml(check.name)
          << "\">";
    if (check.result == Check::Result::not_run) cases << "<skipped/>";
    if (check.result == Check::Result::failed) {
      cases << "<failure>" << as_xml(check.account) << "</failure>";
    }
    cases << "</testcase>\n";
  }
  std::ostringstream suite;
  suite << "  <testsuite name=\"" << as_xml(mark.file) << "\" tests=\"" << checks.size()
        << "\" failures=\"" << counts[Check::Result::failed] << "\" skipped=\""
        << counts[Check::Result::not_run] << "\">\n"
        << cases.str() << "  </testsuite>\n";
  return suite.str();
}

std::string as_junit(const Exercise& exercise, const std::vector<Mark>& marks) {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const Mark& mark : marks) text += as_suite(exercise, mark);
  return text + "</testsuites>\n";
}

// The number keeps apart two answers whose names come to the same.
void write_feedback(const Exercise& exercise, const Mark& mark, std::size_t number,
                    const fs::path& folder) {
  std::string name =
      mark.file.substr(mark.file.size() - std::min<std::size_t>(mark.file.size(), 200));
  std::replace(name.begin(), name.end(), '/', '_');
  std::string text = terminal::printable(mark.file) + ": " + word_for(mark.verdict) + "\n\n" +
                     story_of(exercise, mark.verdict);
  for (const Check& check : mark.verdict.checks) {
    if (check.result != Check::Result::failed || &check == mark.verdict.first_failure()) continue;
    text += "\nAlso FAILED  " + check.name + "\n\n" + check.account + '\n';
  }
  write_file(folder / (std::to_string(number) + '-' + terminal::printable(name) + ".txt"), text);
}

// Finds out before the marking, and not after it.
void expect_to_write(const fs::path& output, const std::vector<Mark>& marks) {
  if (output.empty()) return;
  for (const Mark& mark : marks) {
    if (exists(output) && equivalent(output, mark.answer.file)) {
      throw Refusal{shown(output) + " is one of the answers"};
    }
  }
  // As after `--csv *.cpp`, where the first answer is taken for the option's value.
  if (output.extension() == ".cpp" || output.extension() == ".hpp") {
    throw Refusal{shown(output) + " looks like an answer, and is not overwritten"};
  }
  if (!std::ofstream{output, std::ios::app}) throw Refusal{"cannot write " + shown(output)};
}

void judge_all(const Exercise& exercise, std::vector<Mark>& marks) {
  std::mutex progress;
  std::size_t done = 0;
  side_by_side(marks.size(), [&](std::size_t i) {
    marks[i].verdict = verdict_on(exercise, marks[i].answer, Extent::every_check);
    const std::lock_guard lock{progress};
    std::cerr << '[' << ++done << '/' << marks.size() << "] " << terminal::printable(marks[i].file)
              << '\n';
  });
  // An answer that never ran is still marked out of all the checks, which the starter can list.
  std::vector<Check> all;
  for (Mark& mark : marks) {
    if (!mark.verdict.checks.empty()) continue;
    if (all.empty())
      all = verdict_on(exercise, Answer{exercise.starter()}, Extent::every_check).checks;
    for (const Check& check : all)
      mark.verdict.checks.push_back({check.stage, check.name, check.is_challenge});
  }
}

}  // namespace

int mark_command(const Invocation& invocation) {
  std::vector<std::string> words;
  fs::path csv;
  fs::path junit;
  fs::path feedback;
  const auto into = [](fs::path& path) {
    return [&path](const std::string& word) { path = word; };
  };
  app::CommandLine command_line{"workshop", "mark: checks many answers, and prints a table"};
  command_line.rest("NAME FILE", words, "The exercise, and the answers");
  command_line.option("--csv", "FILE", "Also write the table for a spreadsheet", into(csv));
  command_line.option("--junit", "FILE", "Also write each check's result as XML", into(junit));
  command_line.option("--feedback", "FOLDER", "Save each answer's story there", into(feedback));
  command_line.parse(invocation.argc, invocation.argv);
  if (words.size() < 2) throw Refusal{"mark takes an exercise, and then the answers' files"};
  const Exercise exercise = find_exercise(invocation.root, words.front());
  std::vector<Mark> marks;
  for (std::size_t i = 1; i < words.size(); ++i) marks.push_back({words[i], Answer{words[i]}});
  expect_to_write(csv, marks);
  expect_to_write(junit, marks);
  if (!csv.empty() && !junit.empty() && equivalent(csv, junit)) {
    throw Refusal{"--csv and --junit name the same file"};
  }
  if (!feedback.empty()) create_directories(feedback);

  prepare(exercise, exercise.checks());
  judge_all(exercise, marks);
  if (!csv.empty()) write_file(csv, as_csv(marks));
  if (!junit.empty()) write_file(junit, as_junit(exercise, marks));
  for (std::size_t i = 0; !feedback.empty() && i < marks.size(); ++i) {
    write_feedback(exercise, marks[i], i + 1, feedback);
  }
  print_table(marks);
  return 0;
}

}  // namespace judge
