// What exercise 4.2 asks for.
#pragma once

#include <memory>
#include <vector>

#include "fetch.hpp"

using Answers = std::vector<news::Articles>;
using OnAllDone = std::function<void(Answers)>;

// Returns at once, having started every fetch. Later, from the loop, calls on_all_done once, with
// the answers in the order of the requests.
void fetch_all(Loop& loop, const std::vector<http::Request>& requests,
               const OnAllDone& on_all_done);
