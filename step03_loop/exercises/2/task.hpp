// What exercise 3.2 asks for.
#pragma once

#include <chrono>

#include "loop.hpp"

using Clock = std::chrono::steady_clock;

// Returns at once. The loop runs `task` once, when `delay` has passed, and other tasks meanwhile.
void after(Loop& loop, Clock::duration delay, const Loop::Task& task);
