// What the completions lab's exercise asks for.
#pragma once

#include <stop_token>
#include <string>
#include <unblock/runtime/task.hpp>

#include "completions/ring.hpp"

using unblock::Task;

// All that arrives on the socket, until its other end closes or a stop is requested. Each byte is
// then either in the result or still in the socket. If a receive fails, throws std::system_error.
Task<std::string> collect(Ring& ring, int socket, std::stop_token stop);
