// How a story names times, events and bytes.
#pragma once

#include <poll.h>

#include <chrono>
#include <span>
#include <string>
#include <string_view>

namespace unblock_checks {

std::string in_words(std::chrono::steady_clock::duration time);
// "POLLIN|POLLOUT".
std::string events_in_words(int events);
// "{5: POLLIN, 6: POLLOUT}", of the `events` or the `revents`.
std::string in_words(std::span<const pollfd> entries, short pollfd::*which);
// "EPIPE".
std::string name_of_error(int error);
// The start of it, with escapes, in quotes.
std::string excerpt(std::string_view bytes);

}  // namespace unblock_checks
