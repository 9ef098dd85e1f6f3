// Your own runtime, as far as stage 2.
#pragma once

#include "1.hpp"
#include "parts/run_queue.hpp"
// Stage 5 will rewrite this one.
#include "parts/first_condition.hpp"
#include "parts/sleep_and_run.hpp"
