// Your own runtime, as far as stage 10.
#pragma once

#include "9.hpp"
#include "parts/first_of.hpp"
