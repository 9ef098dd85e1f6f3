// Your own runtime, as far as stage 9.
#pragma once

#include "8.hpp"
#include "fetch.hpp"
