// Your own runtime, as far as stage 1.
#pragma once

#include "coroutines/task.hpp"
