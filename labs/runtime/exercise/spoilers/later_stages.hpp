// Stages 8 and 9 only use the runtime, so they go after any of the runtimes in this folder.
#pragma once

#include "spoilers/chat.hpp"
#include "spoilers/fetch.hpp"
