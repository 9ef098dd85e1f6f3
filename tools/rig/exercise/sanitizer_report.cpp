// trial.cpp has the sanitizers print each frame as "    at FILE:LINE".
#include "exercise/sanitizer_report.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <utility>

namespace check {
namespace {

bool mentions(const std::string& text, std::initializer_list<const char*> parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](const char* part) { return text.find(part) != std::string::npos; });
}

const char* advice_for(const std::string& report) {
  if (mentions(report, {"stack-use-after"})) {
    return "It used a local variable after the end of its scope. Often a lambda has captured a\n"
           "parameter by reference, and runs after that function has returned. Capture a copy.";
  }
  if (mentions(report, {"use-after-free", "double-free", "attempting free"})) {
    return "It used memory that had been freed. Often a reference or an iterator was kept\n"
           "across a call that changed its container, or a lambda has outlived what it refers to.";
  }
  if (mentions(report, {"Sanitizer: ILL", "without returning a value"})) {
    return "It reached a place that the compiler took to be out of reach. Often a function has no\n"
           "return, or one that gives a Task has neither co_await nor co_return.";
  }
  if (mentions(report, {"stack-overflow"})) {
    return "It ran out of stack: a function calls itself, where a loop or the queue would do.";
  }
  if (mentions(report, {"detected memory leaks"})) {
    return "Some memory was never freed. Often a lambda holds a shared_ptr to what holds the "
           "lambda.";
  }
  if (mentions(report, {"out-of-memory", "allocation-size-too-big"})) {
    return out_of_memory_advice;
  }
  if (mentions(report, {"integer overflow"})) {
    return "A sum or a product did not fit its type. Clamp what goes into it.";
  }
  return "It crashed. Begin at the first line above that is in your file. Often an index is\n"
         "out of range, or a container or a pointer was empty.";
}

// The first frame of the course's or a library's that is listed after that heading.
std::string first_frame_after(const std::string& report, const char* heading,
                              const std::string& answer) {
  std::istringstream lines{report.substr(std::min(report.find(heading), report.size()))};
  for (std::string line; std::getline(lines, line);) {
    const bool is_passed_over =
        mentions(line, {"sanitizer", "compiler-rt", "<null>", answer.c_str()});
    if (line.starts_with("    at ") && !is_passed_over) return line;
  }
  return "";
}

// Two causes that the memory's history gives away, or null.
const char* advice_on_coroutines(const std::string& report, const std::string& answer) {
  if (mentions(report, {"stack-use-after"}) &&
      mentions(first_frame_after(report, "located in stack of", answer), {"/exercise/adapter/"})) {
    return "A task kept a reference to its caller's argument, which had gone before the body "
           "began.\n"
           "A Task is lazy, so a coroutine must take its parameters by value.";
  }
  if (mentions(report, {"heap-use-after-free"}) &&
      mentions(first_frame_after(report, "freed by thread", answer),
               {"/coroutine:", "coroutine_handle.h"})) {
    return "It used a coroutine's frame that had been freed with its Task. Either a coroutine "
           "destroyed\n"
           "its own Task, and went on running, or something kept its handle or a pointer into it.";
  }
  return nullptr;
}

// Our words for a line that introduces a list of frames, or null.
const char* heading_for(const std::string& line) {
  if (mentions(line, {"freed by thread"})) return "  It was freed";
  if (mentions(line, {"allocated by thread", "irect leak of"})) return "  It was allocated";
  if (mentions(line, {"located in stack of"})) return "  It belonged to the function";
  return mentions(line, {"created by", "SUMMARY:"}) ? "" : nullptr;
}

std::string headline_of(const std::string& line) {
  if (const auto at = line.find("runtime error: "); at != std::string::npos) return line.substr(at);
  const std::string error = line.substr(line.rfind(' ', line.find("Sanitizer: ")) + 1);
  return error.substr(0, error.find(" on "));
}

}  // namespace

bool begins_a_report(const std::string& line) {
  return mentions(line, {"Sanitizer: ", ": runtime error: "});
}

bool leads_up_to_a_report(const std::string& line) {
  return line == std::string(65, '=') || line.ends_with("DEADLYSIGNAL");
}

SanitizerReport read_sanitizer_report(const std::string& standard_error,
                                      const std::string& answer) {
  SanitizerReport report;
  std::istringstream lines{standard_error};
  std::string line;
  while (std::getline(lines, line) && !begins_a_report(line)) {
    if (!leads_up_to_a_report(line) && !line.empty()) report.before += line + '\n';
  }
  if (!lines) return report;
  const char* const cause = advice_on_coroutines(standard_error, answer);
  report.advice = cause != nullptr ? cause : advice_for(line);
  report.summary = "  " + headline_of(line) + '\n';

  // On macOS, a frame names its file without the folder.
  const std::string bare_frame =
      "    at " + std::filesystem::path{answer}.filename().string() + ':';
  std::string heading;
  std::string last_frame;
  int frames_left = 4;
  while (std::getline(lines, line)) {
    if (const char* words = heading_for(line)) {
      // One leak is many blocks, and the first that names a line of ours is enough.
      if (*words == '\0' || (mentions(line, {" leak of"}) && !last_frame.empty())) break;
      heading = std::string{words} + '\n';
      last_frame.clear();
      frames_left = 3;
    }
    if (!line.starts_with("    at ")) continue;
    const std::string place = std::filesystem::path{line.substr(7)}.filename();
    const bool is_answers = mentions(line, {answer.c_str(), bare_frame.c_str()});
    if (is_answers && report.place.empty()) report.place = place;
    const bool is_plumbing = mentions(line, {"/include/", "sanitizer", "compiler-rt", "/common/",
                                             "/tools/rig/", "/exercise/adapter/"});
    const bool is_checks = mentions(line, {".cpp:", ".hpp:"}) && !is_plumbing;
    if (!(is_answers || is_checks) || line == last_frame || --frames_left < 0) continue;
    last_frame = line;
    report.summary += std::exchange(heading, "") + "    at " + place + '\n';
  }
  return report;
}

}  // namespace check
