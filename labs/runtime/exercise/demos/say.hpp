// Prints a line, after the time since the program began.
#pragma once

#include <chrono>
#include <iomanip>
#include <iostream>

using namespace std::chrono_literals;

namespace unblock_demo {

inline const auto began = std::chrono::steady_clock::now();

void say(const auto&... words) {
  std::cout << std::setw(5) << (std::chrono::steady_clock::now() - began) / 1ms << " ms  ";
  (std::cout << ... << words) << '\n' << std::flush;
}

}  // namespace unblock_demo
