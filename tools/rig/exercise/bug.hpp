// The switches in an exercise's spoilers/wrong.cpp, which is right until one of them is on.
#pragma once

#include <cstdlib>
#include <string_view>

// Whether the environment says BUG=name.
inline bool bug(std::string_view name) {
  static const char* const chosen = std::getenv("BUG");
  return chosen != nullptr && name == chosen;
}
