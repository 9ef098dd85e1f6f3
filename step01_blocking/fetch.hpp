// Fetching an agency's articles.
#pragma once

#include "http/message.hpp"
#include "news/article.hpp"

// Returns when it has the articles. Throws net::Error.
news::Articles fetch(const http::Request& request);
