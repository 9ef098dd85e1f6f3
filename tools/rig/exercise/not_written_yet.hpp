// What a starter does until the learner has written it.
#pragma once

#include <stdexcept>

constexpr const char* not_written_message =
    "The exercise is not written yet. In mine.cpp, put your code in place of not_written_yet(...).";

// It takes the starter's parameters, so that the compiler does not call them unused.
[[noreturn]] void not_written_yet(const auto&...) {
  throw std::logic_error{not_written_message};
}
