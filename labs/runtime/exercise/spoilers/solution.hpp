// Your own runtime, whole. It is the one that the labs explain.
#pragma once

#include "runtime/runtime.hpp"
// These use it.
#include "spoilers/later_stages.hpp"
