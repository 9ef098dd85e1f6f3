// The three names that your loop is given.
#pragma once

// The checks precompile these. They are included here so that an answer that relies on them also
// compiles in the other programs.
#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <string>
#include <vector>

using Callback = std::function<void()>;
using Clock = std::chrono::steady_clock;
enum class Interest { read, write, read_or_write };
