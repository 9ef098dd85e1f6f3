// Your own runtime, as far as stage 1.
#pragma once

#include "task.hpp"
// Stage 1.
#include "parts/coroutine.hpp"
