// What the checks of the exercise "coroutines" call.
#pragma once

#include "channel.hpp"
#include "unblock/runtime/task.hpp"

using unblock::Task;

// Awaits a Readable, and returns what that gave.
Task<bool> wait_for_bytes(Reactor& reactor, int fd, Clock::duration timeout);
