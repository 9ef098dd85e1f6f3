// Runs a learner's code in a child process, so that a crash or a hang can be explained too.
#pragma once

#include <chrono>
#include <functional>
#include <string>

namespace check {

struct Verdict {
  bool passed = false;
  bool was_stopped = false;  // For the time or the memory that it took.
  std::string story = {};    // The last thousand lines that it told.
  std::string account = {};  // For the learner: the end of the story, and then what went wrong.
};

// Trials may be nested.
Verdict run_trial(const std::function<void()>& body);
// For a debugger: from now on there is no child and no limit on time, and a failure aborts.
void run_trials_in_this_process();

// These are for the body. It is stopped after 4 s, unless it has asked for longer.
void allow(std::chrono::seconds time);
// For code that has no reason to sleep: a limit that a busy machine does not bring nearer.
void allow_cpu(std::chrono::seconds time);
// Adds a line to the story.
void tell(const std::string& line);
[[noreturn]] void fail(const std::string& explanation);
// For a spin, found inside a call that the answer made: adds the answer's line.
[[noreturn]] void fail_and_say_where(const std::string& explanation);
// Passes at once, without the search for leaks.
[[noreturn]] void pass();

}  // namespace check
