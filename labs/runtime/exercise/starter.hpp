// Your own async runtime. Begin at README.md.
#pragma once

#include <coroutine>

#include "task.hpp"

template <class T = void>
class Task {};
