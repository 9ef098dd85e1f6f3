// Included after an answer. It is all that is compiled again when the answer changes.
#pragma once

#ifdef LOOP_PROGRAM  // A program that calls the answer directly, in place of the checks.
#include LOOP_PROGRAM
#else
#include "loop/adapt_loop.hpp"
#endif
