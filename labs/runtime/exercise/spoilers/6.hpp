// Your own runtime, as far as stage 6.
#pragma once

#include "cancellation/host_limit.hpp"
#include "spoilers/5.hpp"
