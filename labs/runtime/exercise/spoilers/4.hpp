// Your own runtime, as far as stage 4.
#pragma once

#include "3.hpp"
#include "parts/first_scope.hpp"
