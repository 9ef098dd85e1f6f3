// Fetching many feeds at once. Each way to do it is a program, so that its memory is its own.
#pragma once

#include <string>
#include <vector>

#include "news/article.hpp"
#include "reactor.hpp"

// Starts all of them, runs the reactor, and returns the articles of those that succeeded.
std::vector<news::Articles> fetch_all(Reactor& reactor, const std::vector<std::string>& urls);
