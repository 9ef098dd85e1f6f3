// What the newsroom says to a request, with no I/O.
#pragma once

#include <string>
#include <string_view>

#include "newsroom/agencies.hpp"

namespace newsroom {

struct Answer {
  std::string bytes;
  Knobs knobs;
  bool keeps_alive = false;
};

// `request` is everything up to the blank line.
Answer answer(std::string_view request);

}  // namespace newsroom
