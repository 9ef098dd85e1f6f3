// Lists of made-to-measure agencies, and checked runs on them.
#include "harness/aggregators.hpp"

namespace bench {

std::filesystem::path built(const std::string& program) {
  return std::filesystem::path{UNBLOCK_PROGRAMS} / program;
}

Listings alike(const newsroom::Newsroom& newsroom, std::size_t count, int delay_ms,
               std::size_t size) {
  Listings sources;
  while (sources.size() < count) {
    sources.push_back(newsroom.agency(sources.size(), {std::chrono::milliseconds{delay_ms}, size}));
  }
  return sources;
}

Listings spread(const newsroom::Newsroom& newsroom, int gap_ms) {
  Listings sources;
  for (int number = 1; number <= 8; ++number) {
    sources.push_back(newsroom.agency(number, {std::chrono::milliseconds{number * gap_ms}}));
  }
  return sources;
}

Result run_checked(const std::string& program, const Listings& sources,
                   const std::vector<std::string>& options) {
  Result result = Runner{sources}.run(built(program), options);
  if (result.outcome.status != 0 || !result.stats) throw std::runtime_error{result.complaint()};
  require(result.stats->reported == sources.size() && result.stats->articles >= sources.size(),
          "some sources gave no articles");
  return result;
}

Sample as_whole_process(const Result& result) {
  return {result.outcome.wall,
          {{"cpu_ms", 1000 * result.outcome.cpu.count()}, {"peak_mib", result.stats->peak_mib}}};
}

}  // namespace bench
