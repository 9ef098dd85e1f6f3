// One thing to mend at a time: a missed challenge's story waits until there is no failure.
#include "feedback.hpp"

#include <algorithm>
#include <cctype>

#include "terminal/colour.hpp"

namespace judge {
namespace {

using Result = Check::Result;
using terminal::Colour;

struct Painter {
  std::string good(const std::string& word) const { return paint(word, Colour::green, in_colour); }
  std::string bad(const std::string& word) const { return paint(word, Colour::red, in_colour); }
  std::string mild(const std::string& word) const { return paint(word, Colour::yellow, in_colour); }

  bool in_colour;
};

std::string stage_lines(const Exercise& exercise, const Verdict& verdict, Painter painter) {
  const Check* const failure = verdict.first_failure();
  std::string text;
  for (int stage = 1; stage <= exercise.stages; ++stage) {
    if (stage > verdict.last_required_stage()) {
      text += "challenge ";
    } else if (failure == nullptr || stage < failure->stage) {
      text += painter.good("passed    ");
    } else {
      text += stage == failure->stage ? painter.bad("not yet   ") : "          ";
    }
    text += exercise.at_stage(stage).full_name() + "  " + exercise.at_stage(stage).title() + '\n';
  }
  return text;
}

std::string check_lines(const Verdict& verdict, int stage, Painter painter) {
  std::string text;
  for (const Check& check : verdict.checks) {
    if (check.stage != stage || check.is_challenge) continue;
    if (check.result == Result::failed) {
      return text + painter.bad("  FAILED  ") + check.name + "\n\n" + check.account + '\n';
    }
    text += painter.good("  ok      ") + check.name + '\n';
  }
  return text;
}

// Of a whole exercise's misses only the first is explained, and of one stage's all are.
std::string challenge_lines(const Exercise& exercise, const Verdict& verdict, Painter painter) {
  const bool is_one_stage = exercise.stages == 0 || exercise.stage > 0;
  std::string text;
  std::string accounts;
  for (const Check& check : verdict.checks) {
    if (!check.is_challenge || check.result == Result::not_run) continue;
    const bool is_kept = check.result == Result::passed;
    text += (is_kept ? painter.good("  kept    ") : painter.mild("  missed  ")) + check.name;
    if (!is_kept && verdict.is_solved() && (is_one_stage || accounts.empty())) {
      accounts += "\nHow it missed \"" + check.name + "\":\n\n" + check.account + '\n';
    } else if (!is_kept && !is_one_stage) {
      text += "  (see ./workshop check " + exercise.name + '.' + std::to_string(check.stage) + ')';
    }
    text += '\n';
  }
  return text.empty() ? "" : "\nChallenges, which cannot fail the exercise:\n" + text + accounts;
}

std::string results(const Exercise& exercise, const Verdict& verdict, Painter painter) {
  if (!verdict.fault.empty()) {
    return (verdict.compiler_messages.empty() ? "" : "\n") + painter.bad("  FAILED  ") + "it " +
           verdict.fault + "\n\n" + verdict.fault_account + '\n';
  }
  if (!verdict.compiles) {
    return '\n' + painter.bad("It does not build.") + " Mend the first error above.\n";
  }
  if (exercise.stages == 0 || exercise.stage > 0) {
    return check_lines(verdict, std::max(exercise.stage, 1), painter) +
           challenge_lines(exercise, verdict, painter);
  }
  std::string text =
      stage_lines(exercise, verdict, painter) + challenge_lines(exercise, verdict, painter);
  if (const Check* const failure = verdict.first_failure()) {
    text += "\nStage " + std::to_string(failure->stage) + " of " +
            std::to_string(verdict.last_required_stage()) + ":\n" +
            check_lines(verdict, failure->stage, painter);
  }
  return text;
}

// An account's last sentence is its advice, which is alike for one fault but for the figures.
// Crashes are told apart by the first place that they name.
std::string cause_of(const Check& check) {
  const std::vector<std::string> lines = split(check.account);
  std::string advice = lines.empty() ? "" : lines.back();
  if (const auto stop = advice.rfind(". "); stop != std::string::npos) advice.erase(0, stop + 2);
  std::erase_if(advice, [](unsigned char letter) { return std::isdigit(letter) != 0; });
  const auto place = std::ranges::find_if(lines, [](const std::string& line) {
    return line.starts_with("    at ") || line.starts_with("It was at ");
  });
  return place == lines.end() ? advice : advice + *place;
}

}  // namespace

std::string story_of(const Exercise& exercise, const Verdict& verdict, bool in_colour) {
  return verdict.compiler_messages + results(exercise, verdict, {in_colour}) +
         verdict.compiler_bugs;
}

std::vector<std::vector<const Check*>> by_cause(const Verdict& verdict) {
  std::vector<std::vector<const Check*>> groups;
  std::map<std::string, std::size_t> group_of;
  for (const Check& check : verdict.checks) {
    if (check.result != Result::failed || check.is_challenge) continue;
    const auto [entry, is_new] = group_of.try_emplace(cause_of(check), groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(&check);
  }
  return groups;
}

}  // namespace judge
