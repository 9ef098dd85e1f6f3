// An answer's program is run twice: to list its checks, which shows that it reaches main(), and to
// try them. It reports to a file, in the form that tools/rig/exercise/check.cpp describes.
#include "verdict.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <future>
#include <thread>

#include "exercise/sanitizer_report.hpp"
#include "json/json.hpp"

namespace judge {
namespace {

using Result = Check::Result;

// One that an answer has spoilt must not end the marking of the others.
std::vector<Check> checks_in(const std::string& report) try {
  std::vector<Check> checks;
  std::size_t next = 0;
  // A last line with no end was cut short.
  for (const std::string& line : split(report.substr(0, report.rfind('\n') + 1))) {
    const json::Value entry = json::parse(line);
    for (const json::Value& each : entry["checks"].elements()) {
      checks.push_back({static_cast<int>(each["stage"].number()), std::string{each["name"].text()},
                        each["challenge"].number() != 0});
    }
    if (!entry["result"].is_text()) continue;
    Check& check = checks.at(next++);
    check.result = entry["result"].text() == "passed" ? Result::passed : Result::failed;
    check.account = entry["account"].text();
  }
  return checks;
} catch (const std::logic_error&) {
  return {};
}

void blame_start(const process::Outcome& outcome, const Answer& answer, Verdict& verdict) {
  const check::SanitizerReport report = check::read_sanitizer_report(outcome.err, answer.file);
  verdict.fault = outcome.hit_time_limit ? "never reaches main()" : "ends before main()";
  verdict.fault_account =
      first_lines(outcome.out + report.before, 10) + first_lines(report.summary, 15) +
      (outcome.hit_time_limit ? "It had to be stopped" : "It ended the whole process") +
      " before main(), and so before any check. What runs that early is\n"
      "the initialiser of a global or static variable: look at those.";
}

// Runs the program on one stage, or on all of them if that is 0.
Verdict run_checks(const Answer& answer, const Program& program, int stage,
                   const std::string& option) {
  const fs::path report = program.folder() / (std::to_string(stage) + option + ".jsonl");
  std::vector<std::string> words{program.path(), "--report", report, option};
  if (stage > 0) words.push_back(std::to_string(stage));
  // Each check has a limit of its own, so the longer one is a last resort.
  const std::chrono::seconds limit{option == "--list" ? 10 : 900};
  const process::Outcome outcome =
      run_in(program.folder(), words, limit,
             {"UNBLOCK_ANSWER=" + answer.file.string(), "TMPDIR=" + program.folder().string()});
  Verdict verdict;
  verdict.checks = checks_in(read_file(report));
  if (verdict.checks.empty()) {
    blame_start(outcome, answer, verdict);
  } else if (option != "--list" && !verdict.is_solved() && verdict.first_failure() == nullptr) {
    verdict.fault = "stops the checks";
    verdict.fault_account = first_lines(outcome.err, 10) +
                            "The program that runs them ended early, with status " +
                            std::to_string(outcome.status) + '.';
  }
  return verdict;
}

// Each stage in a process of its own. The verdict is the one that taking them in order would give.
void run_stages(const Answer& answer, const Program& program, Extent extent, Verdict& verdict) {
  const int first = verdict.checks.front().stage;
  std::vector<Verdict> stages(verdict.checks.back().stage - first + 1);
  std::atomic<std::size_t> failed = stages.size();
  const auto run_stage = [&](std::size_t i) {
    if (i > failed) return;
    const bool goes_on = extent == Extent::every_check;
    stages[i] = run_checks(answer, program, first + static_cast<int>(i), goes_on ? "--all" : "--");
    if (!goes_on && !stages[i].is_solved()) failed = i;
  };
  if (extent == Extent::to_first_failure) {
    side_by_side(stages.size(), run_stage);
  } else {  // The answers themselves are being marked side by side.
    for (std::size_t i = 0; i < stages.size(); ++i) run_stage(i);
  }
  for (const Verdict& stage : stages) {
    for (const Check& check : stage.checks) {
      const auto listed = std::find_if(
          verdict.checks.begin(), verdict.checks.end(),
          [&](const Check& each) { return each.stage == check.stage && each.name == check.name; });
      if (listed != verdict.checks.end()) *listed = check;
    }
    if (verdict.fault.empty() && verdict.first_failure() == nullptr) {
      verdict.fault = stage.fault;
      verdict.fault_account = stage.fault_account;
    }
    if (extent == Extent::to_first_failure && !stage.is_solved()) return;
  }
}

std::string check_lines(const Verdict& verdict, int stage) {
  std::string text;
  for (const Check& check : verdict.checks) {
    if ((stage > 0 && check.stage != stage) || check.is_challenge) continue;
    if (check.result == Result::failed) {
      return text + "  FAILED  " + check.name + "\n\n" + check.account + '\n';
    }
    text += "  ok      " + check.name + '\n';
  }
  return text;
}

// The story of one that was missed waits until there is no failure to mend.
std::string challenge_lines(const Verdict& verdict) {
  std::string text;
  for (const Check& check : verdict.checks) {
    if (!check.is_challenge || check.result == Result::not_run) continue;
    text += (check.result == Result::passed ? "  kept    " : "  missed  ") + check.name + '\n';
  }
  if (text.empty()) return "";
  const Check* const missed = verdict.first_missed_challenge();
  if (missed != nullptr && verdict.is_solved()) {
    text += "\nHow it missed \"" + missed->name + "\":\n\n" + missed->account + '\n';
  }
  return "\nChallenges, which cannot fail the exercise:\n" + text;
}

const Check* first_failed(const std::vector<Check>& checks, bool is_challenge) {
  for (const Check& check : checks) {
    if (check.result == Result::failed && check.is_challenge == is_challenge) return &check;
  }
  return nullptr;
}

}  // namespace

bool Verdict::is_solved() const {
  return fault.empty() && !checks.empty() &&
         std::all_of(checks.begin(), checks.end(), [](const Check& check) {
           return check.result == Result::passed || check.is_challenge;
         });
}

const Check* Verdict::first_failure() const {
  return first_failed(checks, false);
}

const Check* Verdict::first_missed_challenge() const {
  return first_failed(checks, true);
}

Verdict verdict_on(const Exercise& exercise, const Answer& answer, Extent extent) {
  const Program program{exercise, answer, exercise.checks()};
  Verdict verdict;
  if (!program.borrowed().empty()) {
    verdict.fault = "includes " + shown(program.borrowed());
    verdict.fault_account =
        "That is the work that the exercise asks for. Write it in your own file.";
  } else if (program.is_built()) {
    verdict = run_checks(answer, program, exercise.stage, "--list");
    if (verdict.fault.empty()) run_stages(answer, program, extent, verdict);
  }
  verdict.compiles = program.is_built();
  verdict.compiler_messages = program.messages();
  // To ask for a stage that is a challenge is to ask whether it is kept.
  if (std::ranges::all_of(verdict.checks, &Check::is_challenge)) {
    for (Check& check : verdict.checks) check.is_challenge = false;
  }
  return verdict;
}

std::string story_of(const Exercise& exercise, const Verdict& verdict) {
  std::string text = verdict.compiler_messages;
  if (!verdict.fault.empty()) {
    return text + (text.empty() ? "" : "\n") + "  FAILED  it " + verdict.fault + "\n\n" +
           verdict.fault_account + '\n';
  }
  if (!verdict.compiles) return text + "\nIt does not build. Mend the first error above.\n";
  if (exercise.stages == 0 || exercise.stage > 0) {
    return text + check_lines(verdict, 0) + challenge_lines(verdict);
  }
  const Check* const failure = verdict.first_failure();
  const int reached = failure != nullptr ? failure->stage : exercise.stages + 1;
  for (int stage = 1; stage <= exercise.stages; ++stage) {
    const bool is_required = std::ranges::any_of(verdict.checks, [&](const Check& check) {
      return check.stage == stage && !check.is_challenge;
    });
    text += !is_required       ? "challenge "
            : stage < reached  ? "passed    "
            : stage == reached ? "not yet   "
                               : "          ";
    text += exercise.at_stage(stage).full_name() + "  " + exercise.at_stage(stage).title() + '\n';
  }
  text += challenge_lines(verdict);
  if (failure == nullptr) return text;
  return text + "\nStage " + std::to_string(reached) + " of " + std::to_string(exercise.stages) +
         ":\n" + check_lines(verdict, reached);
}

void side_by_side(std::size_t count, const std::function<void(std::size_t)>& job) {
  const char* const level = std::getenv("CMAKE_BUILD_PARALLEL_LEVEL");
  const long cores = level != nullptr ? std::strtol(level, nullptr, 10)
                                      : static_cast<long>(std::thread::hardware_concurrency());
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(std::max(cores, 1L));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t number = next++; number < count; number = next++) job(number);
    });
  }
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace judge
