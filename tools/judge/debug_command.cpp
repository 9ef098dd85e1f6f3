// ./workshop debug: the first check that fails, in gdb or lldb, stopped in the learner's file.
// tools/rig/exercise/debugger_stop.cpp explains how the place is found.
#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "commands.hpp"
#include "exercise/story.hpp"
#include "feedback.hpp"
#include "my_answer.hpp"

namespace judge {
namespace {

bool is_installed(const std::string& program) {
  return process::run({{"sh", "-c", "command -v \"$0\"", program}}).status == 0;
}

// Each runs to the breakpoint, and then out of it and of its caller, into the answer.
std::vector<std::string> debugger_words(bool wants_lldb) {
  if (!wants_lldb && is_installed("gdb")) {
    return {"gdb",   "-quiet", "-ex", "set confirm off", "-ex", "tbreak unblock_stop",
            "-ex",   "run",    "-ex", "up-silently",     "-ex", "finish",
            "--args"};
  }
  if (!is_installed("lldb"))
    throw Refusal{wants_lldb ? "lldb is not installed" : "neither gdb nor lldb is installed"};
  return {"lldb", "-o", "tbreak unblock_stop", "-o", "run", "-o", "up", "-o", "finish", "--"};
}

void name_files(const Exercise& exercise, const Answer& answer) {
  std::string files = '/' + answer.file.filename().string() + ':';
  for (const auto& [header, text] : answer.headers) {
    if (!mentions(read_file(exercise.starter()), header) && header != "task.hpp") {
      files += '/' + header.filename().string() + ':';
    }
  }
  ::setenv("UNBLOCK_FILES", files.c_str(), 1);
}

// A check that hangs has made its last mark long before the limit.
long count_marks(const Program& program, std::vector<std::string> words) {
  words.insert(words.begin(), {"sh", "-c", "exec \"$@\" >/dev/null", "sh"});
  const std::string marks = program.run(words, std::chrono::seconds{10}, {"UNBLOCK_STOP=0"}).err;
  return std::ranges::count(marks, check::Story::told_mark);
}

}  // namespace

int debug_command(const Invocation& invocation) {
  bool wants_lldb = is_macos;
  app::CommandLine command_line{"workshop", ""};
  command_line.flag("--lldb", wants_lldb, "");
  const Exercise exercise = invocation.exercise(command_line);
  std::vector<std::string> debugger = debugger_words(wants_lldb);
  prepare(exercise, exercise.checks());
  begin(exercise);
  const Answer answer = my_answer(exercise);
  const Verdict verdict = verdict_on(exercise, answer);
  std::cout << whose_beneath(exercise, answer) << story_of(exercise, verdict);
  const Check* const failure =
      verdict.is_solved() ? verdict.first_missed_challenge() : verdict.first_failure();
  if (verdict.is_solved() && failure == nullptr) {
    std::cout << "\nEvery check passes, so there is nothing to debug.\n";
    return 0;
  }
  if (!verdict.compiles) return 1;
  const Program program{
      exercise, answer, exercise.checks(), {}, {"-g", "-fsanitize-coverage=trace-pc"}};
  if (!program.is_built() || !program.borrowed().empty()) return 1;

  std::vector<std::string> words{program.path(), "--list"};  // For a fault before any check.
  if (failure != nullptr) {
    words = {program.path(), "--debug", failure->name, std::to_string(failure->stage)};
  }
  // A sanitizer's error must stop in the debugger, and LeakSanitizer cannot work under one.
  ::setenv("ASAN_OPTIONS", "abort_on_error=1:handle_abort=0:detect_leaks=0", 1);
  ::setenv("UBSAN_OPTIONS", "abort_on_error=1", 1);
  ::unsetenv("DEBUGINFOD_URLS");  // Or it would go to the network for the system's symbols.
  name_files(exercise, answer);
  ::setenv("UNBLOCK_STOP", std::to_string(count_marks(program, words)).c_str(), 1);
  std::cout << "\nThe debugger stops in the last call of yours in the story. Use next, step and "
               "p NAME,\nor continue to the failure and then bt. q leaves.\n\n";
  debugger.insert(debugger.end(), words.begin(), words.end());
  return run_attached(debugger);
}

}  // namespace judge
