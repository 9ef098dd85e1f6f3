// An answer's program is run to list its checks, which shows that it reaches main(), and then for
// each stage. It reports to a file, in the form that tools/rig/exercise/check.cpp describes.
#include "verdict.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <future>
#include <iostream>
#include <regex>
#include <thread>

#include "exercise/sanitizer_report.hpp"
#include "json/json.hpp"
#include "machine.hpp"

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
  std::vector<std::string> words{program.path(), option};
  if (stage > 0) words.push_back(std::to_string(stage));
  // Each check has a limit of its own, so the longer one is a last resort.
  const std::chrono::seconds limit{option == "--list" ? 10 : 900};
  const process::Outcome outcome =
      program.run(words, limit,
                  {"UNBLOCK_ANSWER=" + answer.file.string(), "UNBLOCK_REPORT=" + report.string()});
  // The report is begun before any of the answer's code runs. A link or a pipe is not ours.
  if (!is_regular_file(symlink_status(report))) {
    throw std::runtime_error{
        "the sanitizer could not start, so no answer has been judged. It said:\n\n" +
        first_lines(outcome.err, 4) + "\nSee \"When a machine misbehaves\" in docs/machines.md"};
  }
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

void rule_out_the_machine(const Answer& answer, const Verdict& verdict) {
  std::string said = verdict.compiler_messages + verdict.fault_account;
  for (const Check& check : verdict.checks) said += check.account;
  const std::string fault = machine_fault(said, answer.all_text());
  if (!fault.empty()) throw Refusal{"no answer has been judged, since " + fault};
}

Verdict try_answer(const Exercise& exercise, const Answer& answer, Extent extent,
                   const Confinement& confinement) {
  const Program program{exercise, answer, exercise.checks(), confinement};
  static const std::regex second_main{"(multiple definition of|duplicate symbol:?) .?_?main\\b"};
  Verdict verdict;
  if (!program.borrowed().empty()) {
    verdict.fault = "includes " + shown(program.borrowed());
    verdict.fault_account =
        "That is the work that the exercise asks for. Write it in your own files.";
  } else if (program.is_built()) {
    verdict = run_checks(answer, program, exercise.stage, "--list");
    if (verdict.fault.empty()) run_stages(answer, program, extent, verdict);
  } else if (std::regex_search(program.messages(), second_main)) {
    return {
        .fault = "has a main() of its own",
        .fault_account = "The checks bring theirs, and a program has only one. Take yours out."};
  }
  verdict.compiles = program.is_built();
  verdict.compiler_messages = program.messages();
  // To ask for a stage that is a challenge is to ask whether it is kept.
  if (verdict.last_required_stage() == 0) {
    for (Check& check : verdict.checks) check.is_challenge = false;
  }
  if (!verdict.is_solved()) rule_out_the_machine(answer, verdict);
  verdict.compiler_bugs = compiler_bugs_in(answer, verdict);
  return verdict;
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

int Verdict::last_required_stage() const {
  int stage = 0;
  for (const Check& check : checks) {
    if (!check.is_challenge) stage = check.stage;
  }
  return stage;
}

// The limits on time go on running while we are suspended, so such a failure is tried again.
Verdict verdict_on(const Exercise& exercise, const Answer& answer, Extent extent,
                   const Confinement& confinement) {
  for (int tries = 0; tries < 2; ++tries) {
    const int before = times_suspended();
    Verdict verdict = try_answer(exercise, answer, extent, confinement);
    const bool is_flawless = verdict.is_solved() && verdict.first_missed_challenge() == nullptr;
    if (is_flawless || times_suspended() == before) return verdict;
    std::cerr << "The check was suspended, as by Ctrl-Z, so what it found does not count.\n";
  }
  throw Refusal{"no answer has been judged, since the check was suspended twice"};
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
