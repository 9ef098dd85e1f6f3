// Two names that every part of the reactor uses.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

using Callback = std::function<void()>;
using Clock = std::chrono::steady_clock;
