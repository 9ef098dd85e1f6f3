// Fetching an agency's articles.
#pragma once

#include <functional>

#include "fetcher.hpp"
#include "loop.hpp"

using OnDone = std::function<void(news::Articles)>;

// Returns at once. Later, from the loop, calls on_done.
void fetch(Loop& loop, const http::Request& request, const OnDone& on_done);
