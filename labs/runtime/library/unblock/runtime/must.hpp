// Turns a system call's failure into a std::system_error.
#pragma once

#include <cerrno>
#include <system_error>

namespace unblock {

inline int must(int result, const char* what) {
  if (result < 0) throw std::system_error{errno, std::generic_category(), what};
  return result;
}

}  // namespace unblock
