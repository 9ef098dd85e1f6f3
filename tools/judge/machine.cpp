// These are asked only after a failure. An answer that passes has had all that it needs.
#include "machine.hpp"

#include <sys/resource.h>
#include <sys/statvfs.h>

#include <array>
#include <atomic>
#include <csignal>

namespace judge {
namespace {

std::string low_limit() {
  struct Limit {
    decltype(RLIMIT_AS) resource;
    rlim_t least;
    const char* what;
  };
  constexpr rlim_t mebibyte = 1 << 20;
  constexpr rlim_t shadow_memory = rlim_t{1} << 45;
  constexpr std::array<Limit, 7> limits{{
      {RLIMIT_AS, shadow_memory, "memory (ulimit -v), of which the sanitizer reserves terabytes,"},
      {RLIMIT_DATA, shadow_memory, "data (ulimit -d), of which the sanitizer reserves terabytes,"},
      {RLIMIT_STACK, 4 * mebibyte, "the stack (ulimit -s)"},
      {RLIMIT_FSIZE, 128 * mebibyte, "a file's size (ulimit -f)"},
      {RLIMIT_NOFILE, 256, "open files (ulimit -n)"},
      {RLIMIT_NPROC, 128, "processes (ulimit -u)"},
      {RLIMIT_CPU, 60, "CPU time (ulimit -t)"},
  }};
  for (const Limit& limit : limits) {
    rlimit found{};
    if (::getrlimit(limit.resource, &found) == 0 && found.rlim_cur < limit.least) {
      return "the limit on " + std::string{limit.what} + " is too low";
    }
  }
  return "";
}

// A tool that runs out of room deletes what it has written, so the disk no longer looks quite full.
std::string full_disk() {
  std::error_code is_missing;
  const fs::path scratch = fs::temp_directory_path(is_missing);
  struct statvfs disk {};
  if (::statvfs(scratch.c_str(), &disk) != 0) return "";
  const bool has_room = disk.f_bavail >= 100'000'000 / disk.f_frsize;
  const bool has_inodes = disk.f_files == 0 || disk.f_favail >= 100;  // Some have no fixed number.
  if (has_room && has_inodes) return "";
  return "the disk is full, or nearly: a check needs 100 MB free in " + shown(scratch);
}

}  // namespace

std::string machine_fault(const std::string& said, const std::string& text) {
  for (const std::string& fault : {low_limit(), full_disk()}) {
    if (!fault.empty()) return fault;
  }
  const std::vector<std::pair<const char*, const char*>> signs{
      {"No space left on device", "the disk is full"},
      {"Disk quota exceeded", "your share of the disk is full"},
      {"Killed signal", "the compiler was killed, probably for want of memory"},
      {"fork: ", "no more processes can be started"},
      {"cannot execute", "a part of the compiler cannot be run"},
      {"libasan_preinit", "the sanitizer's library is not installed"},
      {"bwrap: ", "bubblewrap could not confine it"},
      {"LeakSanitizer has encountered a fatal error",
       "the sanitizer cannot look for leaks, as happens under strace or a debugger"}};
  for (const auto& [sign, fault] : signs) {
    if (mentions(text, sign)) continue;
    for (const std::string& line : split(said)) {
      if (mentions(line, sign)) return fault + (":\n\n  " + line);
    }
  }
  return "";
}

int times_suspended() {
  static std::atomic<int> count = 0;
  std::signal(SIGCONT, [](int) { ++count; });
  return count;
}

}  // namespace judge
