// What exercise 2.2 asks for.
#pragma once

#include <list>
#include <vector>

#include "fetcher.hpp"
#include "net/error.hpp"

// Asks all the mirrors at once, and returns the first answer. One that fails drops out; if the last
// one does, its net::Error comes out of here. There is at least one.
news::Articles fetch_first(const std::vector<http::Request>& mirrors);
