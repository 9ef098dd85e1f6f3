// What exercise 5.2 asks for.
#pragma once

#include <vector>

#include "fetch.hpp"

// As fetch(), but asks each mirror only when the one before it has failed. If they all do, on_error
// gets the last one's error. There is at least one.
void fetch_with_mirrors(Loop& loop, const std::vector<http::Request>& mirrors,
                        const OnDone& on_done, const OnError& on_error);
