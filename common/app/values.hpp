// Reads and checks the values of options. To refuse one, a function throws std::invalid_argument.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace app {

double parse_number(const std::string& text, double least, double most);
std::size_t parse_count(const std::string& text, std::size_t least, std::size_t most);
// `text` is in seconds.
std::chrono::nanoseconds parse_duration(const std::string& text);

// Refuses a URL whose password has a character, such as /, that would make a parser take part of it
// for the host. An error message might then show that part.
void check_password_is_encoded(const std::string& url);
// For a message that may quote a URL: hides a password before its @, or in its query.
std::string without_password(std::string message);

}  // namespace app
