// Fetching an agency's articles.
#pragma once

#include <vector>

#include "fetcher.hpp"

// Returns when every fetcher is done. Throws net::Error.
void fetch_all(std::vector<Fetcher>& fetchers);
