// The commands with which CMake would have compiled and linked an answer, as record.sh wrote them.
#pragma once

#include "course.hpp"

namespace judge {

fs::path recipe_file(const std::string& name);

class Recipe {
 public:
  Recipe(const Exercise& exercise, const std::string& name);

  // Where the commands must be run.
  const fs::path& folder() const { return folder_; }
  // The compiler and its options, with no file to read or to write.
  const std::vector<std::string>& compiler() const { return compiler_; }
  std::vector<std::string> linker(const std::vector<fs::path>& objects,
                                  const fs::path& program) const;
  // The files and the folders that the commands name.
  std::vector<fs::path> paths() const;

 private:
  fs::path folder_;
  std::vector<std::string> compiler_;
  std::vector<std::string> linker_;
};

// Adds the learner's files to compile_commands.json. CMake cannot, since they come and go.
void tell_editors(const fs::path& root);

}  // namespace judge
