// Included after an answer. It is all that is compiled again when the answer changes.
#pragma once

#ifdef RUNTIME_PROGRAM  // A program is being built on the answer, in place of the checks.
#include RUNTIME_PROGRAM
#else
#include "adapter/scopes.hpp"
#include "adapter/waits.hpp"
#endif
