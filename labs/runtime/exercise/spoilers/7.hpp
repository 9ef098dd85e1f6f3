// Your own runtime, as far as stage 7.
#pragma once

#include "6.hpp"
#include "parts/run_blocking.hpp"
