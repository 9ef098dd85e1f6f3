// ./workshop debug: the first check that fails, in gdb or lldb, stopped in the learner's file.
#include <cstdlib>
#include <iostream>

#include "commands.hpp"
#include "footing.hpp"
#include "verdict.hpp"

namespace judge {
namespace {

bool is_installed(const std::string& program) {
  return process::run({{"sh", "-c", "command -v \"$0\"", program}}).status == 0;
}

// Each breaks all over the file, runs to the first of those places, and forgets the rest.
std::vector<std::string> gdb_words(const std::string& file) {
  // Names in lower case, which leaves out the constructors: there is little to see in those.
  // A class before the name may have template arguments, as Task<int>::start has.
  const std::string functions = file + R"(:^\([A-Z][A-Za-z]*\(<.*>\)\?::\)*[a-z])";
  std::vector<std::string> words{"gdb", "-quiet", "-ex", "set confirm off"};
  words.insert(words.end(), {"-ex", "pipe rbreak " + functions + " | cat >/dev/null"});
  words.insert(words.end(), {"-ex", "run", "-ex", "delete", "--args"});
  return words;
}

std::vector<std::string> lldb_words(const std::string& file) {
  const std::string breaks = "breakpoint set --source-pattern-regexp . --file " + file;
  return {"lldb", "-o", breaks, "-o", "run", "-o", "breakpoint delete --force", "--"};
}

}  // namespace

int debug_command(const Invocation& invocation) {
  const Exercise exercise = invocation.exercise("debug: opens the first check that fails");
#ifdef __APPLE__
  const bool uses_gdb = false;
#else
  const bool uses_gdb = is_installed("gdb");
#endif
  if (!uses_gdb && !is_installed("lldb")) throw Refusal{"neither gdb nor lldb is installed"};
  prepare(exercise, exercise.checks());
  begin(exercise);
  const Answer answer = my_answer(exercise);
  const Verdict verdict = verdict_on(exercise, answer);
  std::cout << footing_of(exercise, answer) << story_of(exercise, verdict);
  if (verdict.is_solved()) {
    std::cout << "\nEvery check passes, so there is nothing to debug.\n";
    return 0;
  }
  const Program program{exercise, answer, exercise.checks(), {"-g"}};
  if (!program.is_built() || !program.borrowed().empty()) return 1;

  const std::string file = answer.file.filename();
  std::vector<std::string> words = uses_gdb ? gdb_words(file) : lldb_words(file);
  words.push_back(program.path());
  if (const Check* const failure = verdict.first_failure()) {
    words.insert(words.end(), {"--debug", failure->name, std::to_string(failure->stage)});
  } else {
    words.emplace_back("--list");  // It fails before any check.
  }
  // A sanitizer's error must stop in the debugger, and LeakSanitizer cannot work under one.
  ::setenv("ASAN_OPTIONS", "abort_on_error=1:handle_abort=0:detect_leaks=0", 1);
  ::setenv("UBSAN_OPTIONS", "abort_on_error=1", 1);
  ::unsetenv("DEBUGINFOD_URLS");  // Or it would go to the network for the system's symbols.
  std::cout
      << "\nThe debugger stops where that first enters " << file
      << ". Use next, step and p NAME,\nor continue to the failure and then bt. q leaves.\n\n";
  return run_attached(words);
}

}  // namespace judge
