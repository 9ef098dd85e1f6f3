// Your own runtime, as far as stage 6.
#pragma once

#include "5.hpp"
#include "parts/queue.hpp"
