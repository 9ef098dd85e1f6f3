// What exercise 1.2 asks for.
#pragma once

#include <optional>
#include <string>

#include "net/error.hpp"
#include "socket.hpp"

// The next line, without its '\n'; or nothing, if the server has closed after a whole line. Throws
// net::Error if it has closed in the middle of one. `unread` is kept from one call to the next.
std::optional<std::string> receive_line(Socket& socket, std::string& unread);
