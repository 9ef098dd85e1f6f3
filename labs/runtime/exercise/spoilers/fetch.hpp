// Stage 9. It is the coroutine lab's own.
#pragma once

#include "coroutines/fetch.hpp"
