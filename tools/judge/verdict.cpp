// An answer's program is run twice: to list its checks, which shows that it reaches main(), and to
// try them. It reports to a file, in the form that common/exercise/check.cpp describes.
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
      checks.push_back(
          {static_cast<int>(each["stage"].number()), std::string{each["name"].text()}});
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

void run_checks(const Exercise& exercise, const Answer& answer, const Program& program,
                Extent extent, Verdict& verdict) {
  const auto run = [&](const std::string& option, process::Seconds limit) {
    const fs::path report = program.folder() / (std::to_string(exercise.stage) + ".jsonl");
    remove(report);
    std::vector<std::string> words{program.path(), "--report", report, option};
    if (exercise.stage > 0) words.push_back(std::to_string(exercise.stage));
    process::Outcome outcome =
        run_in(program.folder(), words, limit,
               {"UNBLOCK_ANSWER=" + answer.file.string(), "TMPDIR=" + program.folder().string()});
    verdict.checks = checks_in(read_file(report));
    return outcome;
  };
  process::Outcome outcome = run("--list", std::chrono::seconds{10});
  // Each check has a limit of its own, so this one is a last resort.
  const std::chrono::minutes limit{15};
  if (!verdict.checks.empty()) outcome = run(extent == Extent::every_check ? "--all" : "--", limit);
  if (verdict.checks.empty()) return blame_start(outcome, answer, verdict);
  if (verdict.is_solved() || verdict.first_failure() != nullptr) return;
  verdict.fault = "stops the checks";
  verdict.fault_account = first_lines(outcome.err, 10) +
                          "The program that runs them ended early, " + "with status " +
                          std::to_string(outcome.status) + '.';
}

// Each stage in a process of its own. The verdict is the one that taking them in order would give.
void run_stages(const Exercise& exercise, const Answer& answer, const Program& program,
                Verdict& verdict) {
  std::vector<Verdict> stages(exercise.stages);
  std::atomic<std::size_t> failed = stages.size();
  side_by_side(stages.size(), [&](std::size_t i) {
    if (i > failed) return;
    const Exercise stage = exercise.at_stage(static_cast<int>(i) + 1);
    run_checks(stage, answer, program, Extent::to_first_failure, stages[i]);
    if (!stages[i].is_solved()) failed = i;
  });
  for (const Verdict& stage : stages) {
    verdict.checks.insert(verdict.checks.end(), stage.checks.begin(), stage.checks.end());
    verdict.fault = stage.fault;
    verdict.fault_account = stage.fault_account;
    if (!stage.is_solved()) return;
  }
}

std::string check_lines(const Verdict& verdict, int stage) {
  std::string text;
  for (const Check& check : verdict.checks) {
    if (stage > 0 && check.stage != stage) continue;
    if (check.result == Result::failed) {
      return text + "  FAILED  " + check.name + "\n\n" + check.account + '\n';
    }
    text += "  ok      " + check.name + '\n';
  }
  return text;
}

}  // namespace

bool Verdict::is_solved() const {
  return fault.empty() && !checks.empty() &&
         std::all_of(checks.begin(), checks.end(),
                     [](const Check& check) { return check.result == Result::passed; });
}

const Check* Verdict::first_failure() const {
  for (const Check& check : checks) {
    if (check.result == Result::failed) return &check;
  }
  return nullptr;
}

Verdict verdict_on(const Exercise& exercise, const Answer& answer, Extent extent) {
  const Program program{exercise, answer, exercise.checks()};
  Verdict verdict;
  verdict.compiles = program.is_built();
  verdict.compiler_messages = program.messages();
  if (!program.borrowed().empty()) {
    verdict.fault = "includes " + shown(program.borrowed());
    verdict.fault_account =
        "That is the work that the exercise asks for. Write it in your own file.";
  } else if (!verdict.compiles) {
    return verdict;
  } else if (extent == Extent::to_first_failure && exercise.stages > 0 && exercise.stage == 0) {
    run_stages(exercise, answer, program, verdict);
  } else {
    run_checks(exercise, answer, program, extent, verdict);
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
  if (exercise.stages == 0 || exercise.stage > 0) return text + check_lines(verdict, 0);

  const Check* const failure = verdict.first_failure();
  const int reached = failure != nullptr ? failure->stage : exercise.stages + 1;
  for (int stage = 1; stage <= exercise.stages; ++stage) {
    text += stage < reached ? "passed    " : stage == reached ? "not yet   " : "          ";
    text += exercise.at_stage(stage).full_name() + "  " + exercise.at_stage(stage).title() + '\n';
  }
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
