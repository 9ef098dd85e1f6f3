// Your own runtime, as far as stage 3.
#pragma once

#include "2.hpp"
#include "parts/async_socket.hpp"
