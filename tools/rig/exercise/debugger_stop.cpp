// A failure is often noticed after the answer's code has returned, and a debugger cannot go back.
// So the check is run twice. With UNBLOCK_STOP=0, this prints a mark when the answer is first
// entered, and at each function that the story has just named. The judge counts the marks, and with
// UNBLOCK_STOP=COUNT, the last calls unblock_stop(), on which the debugger has a breakpoint.
#include "exercise/debugger_stop.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <thread>
#include <utility>

#include "exercise/story.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the names are the sanitizer's.
extern "C" void __sanitizer_symbolize_pc(void* pc, const char* format, char* text,
                                         std::size_t size);
extern "C" [[gnu::noinline]] void unblock_stop() {}

namespace {

struct Location {
  std::string function;  // Empty if it is not the answer's.
  long line = 0;
};

struct StopSearch {
  const char* stop = std::getenv("UNBLOCK_STOP");
  const char* files = std::getenv("UNBLOCK_FILES");  // As "/mine.hpp:/timers.hpp:".
  std::thread::id thread = std::this_thread::get_id();
  std::map<void*, Location> locations;
  std::map<std::string, std::set<long>> lines_seen;
  std::string named;
  bool is_called = false;
  long marks = 0;
};

// Null unless this is the thread that is being debugged. It outlives the answer's globals.
StopSearch* the_search() {
  static StopSearch* const search = new StopSearch;
  const bool is_on = search->stop != nullptr && search->files != nullptr;
  return is_on && search->thread == std::this_thread::get_id() ? search : nullptr;
}

std::string describe(void* pc, const char* format) {
  std::array<char, 4096> text{};
  __sanitizer_symbolize_pc(pc, format, text.data(), text.size());
  return text.data();
}

Location locate(void* pc, const std::string& files) {
  const std::string path = describe(pc, "/%s:");
  if (files.find(path.substr(path.rfind('/'))) == std::string::npos) return {};
  return {describe(pc, "%f"), std::strtol(describe(pc, "%l").c_str(), nullptr, 10)};
}

bool deserves_a_mark(void* pc, StopSearch& search) {
  if (!search.locations.contains(pc)) search.locations[pc] = locate(pc, search.files);
  const auto& [function, line] = search.locations[pc];
  if (function.empty()) return false;
  std::set<long>& lines = search.lines_seen[function];
  lines.insert(line);
  if (search.marks == 0) return true;
  const std::string& name = search.named;
  if (name.empty()) return false;
  // A coroutine's body is a function of its own, to which g++ gives the bare name. What it does at
  // its heading and its closing brace is only bookkeeping.
  if (function == name) {
    const bool is_statement = line != *lines.begin() && line != *lines.rbegin();
    if (is_statement) search.named.clear();
    return is_statement;
  }
  const bool is_call =
      function.find(name + '(') != function.npos || function.find(name + '<') != function.npos;
  return is_call && !std::exchange(search.is_called, true);
}

// An inline function that is called here may be the answer's copy of it, which calls back.
thread_local bool is_inside = false;

}  // namespace

// Of "A: co_await socket.read()", it keeps "read".
void check::note_a_line_of_the_story(std::string_view line) {
  is_inside = true;
  if (StopSearch* const search = the_search()) {
    const std::size_t bracket = line.find('(');
    const std::string_view before = line.substr(0, bracket == line.npos ? 0 : bracket);
    search->named = before.substr(before.find_last_of(" .") + 1);
    search->is_called = false;
  }
  is_inside = false;
}

// With -fsanitize-coverage=trace-pc, the compiler calls this at the start of each block of code.
extern "C" void __sanitizer_cov_trace_pc() {
  if (is_inside) return;
  is_inside = true;
  StopSearch* const search = the_search();
  if (search != nullptr && deserves_a_mark(__builtin_return_address(0), *search)) {
    const long last = std::strtol(search->stop, nullptr, 10);
    if (last == 0) std::fputc(check::Story::told_mark, stderr);
    if (++search->marks == last) unblock_stop();
  }
  is_inside = false;
}
// NOLINTEND(bugprone-reserved-identifier)
