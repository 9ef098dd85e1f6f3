// Step 1's blocking fetch, with a deadline.
#pragma once

#include <chrono>

#include "http/message.hpp"
#include "news/article.hpp"

// Blocks its thread. Throws net::Error.
news::Articles fetch_within(const http::Request& request, std::chrono::nanoseconds timeout);
