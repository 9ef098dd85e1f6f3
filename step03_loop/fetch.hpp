// Fetching an agency's articles.
#pragma once

#include <memory>

#include "fetcher.hpp"
#include "loop.hpp"

// Returns at once. The fetcher has no articles until the loop has run.
std::shared_ptr<Fetcher> fetch(Loop& loop, const http::Request& request);
