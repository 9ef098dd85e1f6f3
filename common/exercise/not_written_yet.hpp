// What a starter does until the learner has written it.
#pragma once

#include <stdexcept>

// It takes the starter's parameters, so that the compiler does not call them unused.
[[noreturn]] void not_written_yet(const auto&...) {
  throw std::logic_error{"the exercise is not written yet"};
}
