// The runtime, with its names made usable as they are.
#pragma once

#include <unblock/runtime.hpp>

using namespace unblock;
