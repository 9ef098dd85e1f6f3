// Noting addresses is cheap. They become lines only at the end, in one run of addr2line or atos.
#include "trace/stack.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/format.h>
#include <fnmatch.h>
#ifndef __APPLE__
#include <link.h>
#endif

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <set>
#include <sstream>
#include <system_error>

#include "process/process.hpp"
#include "trace/code.hpp"

namespace trace {
namespace {

constexpr int max_frames = 64;

// The steps' loops, and a learner's. The replay lights their callers.
constexpr std::array go_betweens{"*/loop.?pp",
                                 "*/reactor.?pp",
                                 "*/timer_heap.?pp",
                                 "*/tracer.hpp",
                                 "step06_reactor/reactor/*",
                                 "step03_loop/exercises/1/*",
                                 "*/exercises/loop/*"};

// Those that have said so themselves. This is needed before main() begins.
std::set<std::string_view>& declared_go_betweens() {
  static std::set<std::string_view> files;
  return files;
}

bool is_programs_own(const std::string& file) {
  const std::string name = name_in_course(file);
  const auto matches = [&](const char* pattern) {
    return ::fnmatch(pattern, name.c_str(), 0) == 0;
  };
  const auto is_it = [&](std::string_view other) { return name_in_course(other) == name; };
  return (matches("step0*/*") || matches("labs/*")) && std::ranges::none_of(go_betweens, matches) &&
         std::ranges::none_of(declared_go_betweens(), is_it);
}

// For each address, either tool prints its frame, and then those into which that was inlined.
// addr2line puts the address before them, and atos an empty line after them.
std::string ask_about(const std::string& program, const std::set<void*>& addresses) {
  std::uintptr_t shift = 0;
#ifdef __APPLE__
  Dl_info image{};
  ::dladdr(&go_betweens, &image);
  std::vector<std::string> words{
      "atos", "-i", "-fullPath", "-o", program, "-l", fmt::format("{}", image.dli_fbase)};
#else
  std::vector<std::string> words{ADDR2LINE, "-a", "-i", "-e", program};
  ::dl_iterate_phdr(  // The first that it offers is the program.
      [](dl_phdr_info* image, std::size_t, void* result) {
        *static_cast<std::uintptr_t*>(result) = image->dlpi_addr;
        return 1;
      },
      &shift);
#endif
  for (void* address : addresses) {  // A call is just before the address that it returns to.
    words.push_back(fmt::format("{:#x}", reinterpret_cast<std::uintptr_t>(address) - shift - 1));
  }
  try {
    // With a server named there, the tool would ask it for whatever the program lacks.
    return process::run({words, {"DEBUGINFOD_URLS="}, process::Seconds{10}}).out;
  } catch (const std::system_error&) {
    return "";
  }
}

// From addr2line's "FILE:LINE", or atos's "FUNCTION (in PROGRAM) (FILE:LINE)".
FileAndLine read_frame(std::string text) {
#ifdef __APPLE__
  text.erase(0, text.rfind(") (") + 3);
#endif
  const std::size_t colon = text.rfind(':');
  if (colon == std::string::npos || !is_programs_own(text.substr(0, colon))) return {};
  return {text.substr(0, colon), std::strtoul(&text[colon + 1], nullptr, 10)};
}

// For each address, the innermost of its frames that is the program's own.
using Frames = std::map<void*, FileAndLine>;

Frames frames_of(const std::string& program, const std::set<void*>& addresses) {
  Frames frames;
  if (addresses.empty()) return frames;
  std::istringstream answer{ask_about(program, addresses)};
  std::string text;
  if (answer.peek() == '0') std::getline(answer, text);
  for (void* address : addresses) {
    FileAndLine& frame = frames[address];
    while (std::getline(answer, text) && !text.empty() && !text.starts_with("0x")) {
      if (frame.second == 0) frame = read_frame(text);
    }
  }
  return frames;
}

FileAndLine caller_in(const Stack& stack, const Frames& frames) {
  for (void* address : stack) {
    if (frames.at(address).second > 0) return frames.at(address);
  }
  return {};
}

}  // namespace

GoBetween::GoBetween(Line line) {
  declared_go_betweens().insert(line.file_name());
}

bool GoBetween::has(Line line) {
  return declared_go_betweens().contains(line.file_name());
}

Stack stack_here(const void* outermost, const Stack& earlier) {
  Stack stack(max_frames);
  stack.resize(::backtrace(stack.data(), max_frames));
  stack.erase(std::find(stack.begin(), stack.end(), outermost), stack.end());
  stack.insert(stack.end(), earlier.begin(), earlier.end());
  if (stack.size() > max_frames) stack.resize(max_frames);
  return stack;
}

std::vector<FileAndLine> find_callers(const Run& run) {
  std::set<void*> addresses;
  for (const Stack& stack : run.stacks) addresses.insert(stack.begin(), stack.end());
  const Frames frames = frames_of(run.program, addresses);
  std::vector<FileAndLine> callers;
  callers.reserve(run.stacks.size());
  for (const Stack& stack : run.stacks) callers.push_back(caller_in(stack, frames));
  return callers;
}

}  // namespace trace
