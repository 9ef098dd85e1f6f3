// A class's marks, as a table, as CSV and as JUnit's XML.
#pragma once

#include <optional>

#include "verdict.hpp"

namespace judge {

struct Mark {
  std::string file;  // As it was given.
  std::optional<Answer> answer =
      {};  // None if it could not be judged. The verdict's fault says why.
  Verdict verdict = {};

  // "solved", "wrong", "does not compile" or "not marked".
  std::string word() const;
};

std::string as_table(const std::vector<Mark>& marks);
std::string as_csv(const Exercise& exercise, const std::vector<Mark>& marks);
std::string as_junit(const Exercise& exercise, const std::vector<Mark>& marks);

}  // namespace judge
