// A history that cannot be opened, read or written.
#pragma once

#include <stdexcept>

namespace history {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace history
