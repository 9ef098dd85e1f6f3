// Measuring a whole aggregator, as the race does: the real program, against the newsroom.
#pragma once

#include <filesystem>

#include "harness/harness.hpp"
#include "newsroom/newsroom.hpp"
#include "runner.hpp"

namespace bench {

using Listings = std::vector<news::Listing>;

// A program from the same build.
std::filesystem::path built(const std::string& program);

Listings alike(const newsroom::Newsroom& newsroom, std::size_t count, int delay_ms,
               std::size_t size = 0);
// Eight agencies, whose delays are 1 to 8 times `gap_ms`.
Listings spread(const newsroom::Newsroom& newsroom, int gap_ms);

// Throws unless every source has answered, with articles.
Result run_checked(const std::string& program, const Listings& sources,
                   const std::vector<std::string>& options = {});

// From start to exit, with the counters `cpu_ms` and `peak_mib`.
Sample as_whole_process(const Result& result);

}  // namespace bench
