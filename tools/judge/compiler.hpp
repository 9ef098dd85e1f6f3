// Makes a program from an answer's text, afresh, in a folder of its own.
#pragma once

#include <memory>

#include "course.hpp"
#include "process/process.hpp"
#include "process/scratch_folder.hpp"

namespace judge {

struct Answer {
  // It is read here, once. After that, the file is only a name for messages and the debugger.
  explicit Answer(const fs::path& path);

  fs::path file;
  std::string text;
  std::shared_ptr<const Answer> beneath;  // To the exercise that it stands on. Null means ours.
};

class Program {
 public:
  Program(const Exercise& exercise, const Answer& answer, const std::string& recipe,
          const std::vector<std::string>& options = {});

  bool is_built() const { return exists(path()); }
  fs::path path() const { return folder() / "program"; }
  const fs::path& folder() const { return scratch_.path(); }
  // The compiler's first errors, or its warnings.
  const std::string& messages() const { return messages_; }
  // A file that the compiler read and an answer may not, from the course's root. Usually empty.
  const fs::path& borrowed() const { return borrowed_; }

 private:
  bool hear(const process::Outcome& outcome);

  process::ScratchFolder scratch_;
  std::string messages_;
  fs::path borrowed_;
};

// Runs a program in that folder. It is killed at the limit, or when it has printed a megabyte.
process::Outcome run_in(const fs::path& folder, const std::vector<std::string>& words,
                        process::Seconds limit, const std::vector<std::string>& environment = {});
// The first lines of another program's output, made safe for a terminal.
std::string first_lines(const std::string& text, std::size_t count);

}  // namespace judge
