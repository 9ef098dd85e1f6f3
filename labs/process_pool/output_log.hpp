// The file that all the children's output goes to, in whole lines.
#pragma once

#include <filesystem>
#include <string>

#include "net/descriptor.hpp"

// Its calls throw std::system_error.
class OutputLog {
 public:
  static constexpr std::size_t max_line = std::size_t{1} << 20;  // A longer one is broken.

  explicit OutputLog(const std::filesystem::path& file);

  // Moves the whole lines out of `output`. If no more will come, the rest counts as one.
  void take_lines(std::string& output, bool is_last);

 private:
  std::filesystem::path file_;
  net::Descriptor descriptor_;
};
