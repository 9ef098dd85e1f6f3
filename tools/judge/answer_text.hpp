// An answer's text, with the headers that it includes from its own folder.
#pragma once

#include <map>
#include <memory>

#include "course.hpp"

namespace judge {

constexpr std::size_t megabyte = 1 << 20;

struct Answer {
  // It is read here, once. After that, the file is only a name for messages and the debugger.
  explicit Answer(const fs::path& path);

  // Changes whenever any of its files does.
  std::string all_text() const;
  // As one file, with each header in place of the first line that includes it.
  std::string flattened() const;

  fs::path file;
  std::string text;
  std::map<fs::path, std::string> headers;  // By their paths from its folder.
  std::shared_ptr<const Answer> beneath;    // To the exercise that it stands on. Null means ours.
  bool is_handed_in = false;                // If so, it gets nothing of this copy's owner's.
};

}  // namespace judge
