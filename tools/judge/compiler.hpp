// Makes a program from an answer's text, afresh, in a folder of its own.
#pragma once

#include "answer_text.hpp"
#include "confinement.hpp"
#include "process/scratch_folder.hpp"

namespace judge {

class Program {
 public:
  // If it is confined, the rules given are added to those that the compiler needs.
  Program(const Exercise& exercise, const Answer& answer, const std::string& recipe,
          Confinement confinement = {}, std::vector<std::string> options = {});

  bool is_built() const { return exists(path()); }
  fs::path path() const { return folder() / "program"; }
  const fs::path& folder() const { return scratch_.path(); }
  // The compiler's first errors, or its warnings.
  const std::string& messages() const { return messages_; }
  // A file that the compiler read and an answer may not, from the course's root. Usually empty.
  const fs::path& borrowed() const { return borrowed_; }

  // Runs a command in its folder. If it is confined, that sees nothing of the course.
  process::Outcome run(const std::vector<std::string>& words, process::Seconds limit,
                       std::vector<std::string> environment) const;

 private:
  process::Outcome compile(const Exercise& exercise, const Answer& answer,
                           const fs::path& where) const;
  process::Outcome run_tool(const Exercise& exercise, const std::vector<std::string>& words) const;
  bool keep_messages(const process::Outcome& outcome);

  process::ScratchFolder scratch_;
  std::string recipe_;
  std::vector<std::string> options_;
  Confinement confinement_;  // Of the compiler and the linker.
  std::string messages_;
  fs::path borrowed_;
};

}  // namespace judge
