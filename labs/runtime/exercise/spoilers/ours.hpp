// The library, as an answer, under the solution's chat server and fetch.
#pragma once

#include "on_the_library.hpp"
// These use it.
#include "chat.hpp"
#include "fetch.hpp"
