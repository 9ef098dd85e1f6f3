// What stage 8's server is told.
#pragma once

#include <chrono>
#include <string_view>

constexpr std::string_view chat_greeting = "Welcome.\n";

struct ChatLimits {
  std::size_t max_line = 4096;  // With its '\n'.
  std::size_t max_unsent = std::size_t{256} * 1024;
  std::chrono::steady_clock::duration max_silence = std::chrono::minutes{10};
};
