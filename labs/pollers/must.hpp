// For a system call whose failure a poller can only report.
#pragma once

#include <cerrno>
#include <system_error>

inline int must(int result, const char* what) {
  if (result < 0) throw std::system_error{errno, std::generic_category(), what};
  return result;
}
