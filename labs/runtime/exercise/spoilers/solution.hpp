// Your own runtime, whole.
#pragma once

#include "10.hpp"
