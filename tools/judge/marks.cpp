// docs/commands.md says what the columns mean.
#include "marks.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "feedback.hpp"
#include "terminal/text.hpp"

namespace judge {
namespace {

using Result = Check::Result;

struct Tally {
  void add(const Check& check) {
    passed += check.result == Result::passed ? 1 : 0;
    ++all;
  }

  int passed = 0;
  int all = 0;
};

struct Score {
  explicit Score(const Verdict& verdict) {
    for (const Check& check : verdict.checks) {
      Tally& kind = check.is_challenge ? challenges : checks;
      kind.add(check);
      if (check.is_challenge && check.stage <= verdict.last_required_stage()) continue;
      each_stage[check.stage].add(check);
    }
    for (const auto& [stage, tally] : each_stage) {
      if (stage > verdict.last_required_stage()) break;
      if (stages.passed == stages.all && tally.passed == tally.all) ++stages.passed;
      ++stages.all;
    }
  }

  Tally stages;  // Those passed are in a row from the first.
  Tally checks;
  Tally challenges;
  std::map<int, Tally> each_stage;
};

// Not "4/6", which a spreadsheet takes for a date.
std::string result_of(int stage, const Verdict& verdict) {
  const Tally tally = Score{verdict}.each_stage[stage];
  if (tally.passed == tally.all) return "passed";
  const bool lacks_code = std::ranges::any_of(verdict.checks, [&](const Check& check) {
    return check.stage == stage && mentions(check.account, "is not written yet");
  });
  if (lacks_code) return "not written";
  return std::to_string(tally.passed) + " of " + std::to_string(tally.all);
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

std::string as_cell(std::string text) {
  // A spreadsheet would take it for a formula.
  if (text.find_first_of("=+-@ \t\r\n") == 0) text.insert(0, "'");
  std::ostringstream cell;
  cell << std::quoted(terminal::as_utf8(text), '"', '"');
  return text.find_first_of(",;\"\t\r\n") == std::string::npos ? terminal::as_utf8(text)
                                                               : cell.str();
}

std::string as_xml(const std::string& text) {
  std::string safe;
  for (const std::string& line : split(text)) {
    if (!safe.empty()) safe += '\n';
    for (const char letter : terminal::printable(line)) {
      const bool is_markup = std::string_view{"<>&\""}.find(letter) != std::string_view::npos;
      safe += is_markup ? "&#" + std::to_string(letter) + ';' : std::string{letter};
      // U+FFFE and U+FFFF are good UTF-8, but XML forbids them. This makes them U+FFFD.
      if (safe.ends_with("\xEF\xBF\xBE") || safe.ends_with("\xEF\xBF\xBF")) safe.back() = '\xBD';
    }
  }
  return safe;
}

// A suite for each answer, with a case for each check, and one for a failure that is no check's.
std::string as_suite(const Exercise& exercise, const Mark& mark) {
  std::vector<Check> checks = mark.verdict.checks;
  if (!mark.verdict.is_solved() && mark.verdict.first_failure() == nullptr) {
    checks.insert(checks.begin(), {1, "builds and starts", false, Result::failed,
                                   story_of(exercise, mark.verdict)});
  }
  std::ostringstream body;
  body << "    <properties>\n";
  for (const auto& [stage, tally] : Score{mark.verdict}.each_stage) {
    body << "      <property name=\"stage_" << stage << "\" value=\""
         << result_of(stage, mark.verdict) << "\"/>\n";
  }
  body << "    </properties>\n";
  int failures = 0;
  int skipped = 0;
  for (const Check& check : checks) {
    body << "    <testcase classname=\"" << as_xml(mark.file) << "\" name=\"" << as_xml(check.name)
         << "\">";
    if (check.result == Result::failed && !check.is_challenge) {
      ++failures;
      body << "<failure>" << as_xml(check.account) << "</failure>";
    } else if (check.result != Result::passed) {
      ++skipped;
      body << (check.is_challenge ? "<skipped message=\"a challenge, not kept\"/>" : "<skipped/>");
    }
    body << "</testcase>\n";
  }
  std::ostringstream suite;
  suite << "  <testsuite name=\"" << as_xml(mark.file) << "\" tests=\"" << checks.size()
        << "\" failures=\"" << failures << "\" skipped=\"" << skipped << "\">\n"
        << body.str() << "  </testsuite>\n";
  return suite.str();
}

}  // namespace

std::string Mark::word() const {
  if (!answer) return "not marked";
  if (verdict.is_solved()) return "solved";
  return verdict.compiles ? "wrong" : "does not compile";
}

std::string as_table(const std::vector<Mark>& marks) {
  const auto out_of = [](Tally tally) {
    return std::to_string(tally.passed) + '/' + std::to_string(tally.all);
  };
  std::size_t width = 4;
  for (const Mark& mark : marks) width = std::max(width, terminal::printable(mark.file).size());
  std::ostringstream table;
  table << terminal::fit("file", width) << "  verdict           stages  checks   first failure\n";
  for (const Mark& mark : marks) {
    const Score score{mark.verdict};
    table << terminal::fit(mark.file, width) << "  " << std::left << std::setw(18) << mark.word()
          << std::setw(8) << out_of(score.stages) << std::setw(9) << out_of(score.checks)
          << terminal::printable(first_failure_of(mark.verdict)) << '\n';
  }
  return table.str();
}

std::string as_csv(const Exercise& exercise, const std::vector<Mark>& marks) {
  std::ostringstream csv;
  csv << "\xEF\xBB\xBF"  // Without this mark, Excel does not take the file for UTF-8.
      << "file,verdict,stages_passed,stages,checks_passed,checks,first_failure,causes,"
         "challenges_kept,challenges";
  const std::map<int, Tally> stages = Score{marks.front().verdict}.each_stage;
  for (const auto& [stage, tally] : stages) csv << ",stage_" << stage;
  csv << (exercise.stands_on.empty() ? "" : ',' + exercise.stands_on) << '\n';
  for (const Mark& mark : marks) {
    const Score score{mark.verdict};
    csv << as_cell(mark.file) << ',' << mark.word() << ',' << score.stages.passed << ','
        << score.stages.all << ',' << score.checks.passed << ',' << score.checks.all << ','
        << as_cell(first_failure_of(mark.verdict)) << ',' << by_cause(mark.verdict).size() << ','
        << score.challenges.passed << ',' << score.challenges.all;
    for (const auto& [stage, tally] : stages) csv << ',' << result_of(stage, mark.verdict);
    if (!exercise.stands_on.empty())
      csv << (mark.answer && mark.answer->beneath ? ",own" : ",ours");
    csv << '\n';
  }
  return csv.str();
}

std::string as_junit(const Exercise& exercise, const std::vector<Mark>& marks) {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const Mark& mark : marks) text += as_suite(exercise, mark);
  return text + "</testsuites>\n";
}

}  // namespace judge
