// Where the course's files and built programs are, for the tests that read or run them.
#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "process/process.hpp"
#include "testing/files.hpp"

inline const std::filesystem::path course_root = UNBLOCK_ROOT;
// The environment may name another build's.
inline const std::filesystem::path programs = [] {
  const char* const other = std::getenv("UNBLOCK_PROGRAMS");
  return other != nullptr ? other : UNBLOCK_PROGRAMS;
}();

using Texts = std::map<std::string, std::string>;  // By path, from the course's root.

// The course's own files with those extensions: not a learner's, and not a build's.
inline Texts course_files(const std::set<std::string>& extensions) {
  Texts texts;
  for (const auto& part : std::filesystem::directory_iterator{course_root}) {
    if (!exists(part.path() / "CMakeLists.txt")) continue;
    for (std::filesystem::recursive_directory_iterator entry{part}, end; entry != end; ++entry) {
      const std::filesystem::path& file = entry->path();
      if (file.filename() == "CMakeFiles" || file.filename() == "node_modules") {
        entry.disable_recursion_pending();
      } else if (extensions.contains(file.extension()) &&
                 !file.filename().string().starts_with("mine")) {
        texts['/' + file.lexically_relative(course_root).string()] = rig::content_of(file);
      }
    }
  }
  return texts;
}

// Runs a program from the build, with a time limit.
inline process::Outcome run_built(const std::string& program, std::vector<std::string> words = {}) {
  words.insert(words.begin(), programs / program);
  return process::run({words, {}, std::chrono::seconds{120}});
}

inline process::Outcome run_pitfall(const std::string& name) {
  return run_built("pitfall_" + name);
}
