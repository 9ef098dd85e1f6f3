// Your own runtime, as far as stage 8.
#pragma once

#include "7.hpp"
#include "chat.hpp"
