// The course's headline claims, measured on whole processes from start to exit.
#include <fmt/format.h>

#include "harness/aggregators.hpp"

namespace {

constexpr int gap_ms = 100;  // The eight agencies take 1 to 8 times this.
constexpr double slowest_ms = 8 * gap_ms;
constexpr double sum_ms = (1 + 2 + 3 + 4 + 5 + 6 + 7 + 8) * gap_ms;

// The rows' names.
std::string eight(int step) {
  return "eight agencies/" + step_program(step);
}

std::string with_inserts(int step) {
  return "eight, with inserts/" + step_program(step);
}

std::string many(std::size_t count) {
  return fmt::format("step 6 on many feeds/{} feeds", count);
}

void add(const std::string& name, int step, const bench::Listings& sources,
         const std::vector<std::string>& options) {
  bench::add(name, [=] {
    return bench::as_whole_process(bench::run_checked(step_program(step), sources, options));
  });
}

// A counter of one row, divided by the same counter of another.
auto ratio_of(const std::string& counter, const std::string& row, const std::string& other) {
  return [=](const bench::Median& median) { return median(row, counter) / median(other, counter); };
}

auto time_over(double delay_ms, int step) {
  return [=](const bench::Median& median) { return median(eight(step), "time_ms") / delay_ms; };
}

double busy_share(const bench::Median& median) {
  return median(eight(5), "cpu_ms") / median(eight(5), "time_ms");
}

std::vector<bench::Claim> claims() {
  return {
      {"Step 1 waits for each agency in turn.", "its time over the sum of their delays",
       time_over(sum_ms, 1), 1, 1.1},
      {"Step 2 waits only for the slowest.", "its time over that agency's delay",
       time_over(slowest_ms, 2), 1, 1.1},
      {"Step 3's general loop costs no time.", "its time over step 2's",
       ratio_of("time_ms", eight(3), eight(2)), 0, 1.1},
      {"Step 4 saves time by inserting while it downloads.", "its time with inserts over step 3's",
       ratio_of("time_ms", with_inserts(4), with_inserts(3)), 0, 0.75},
      {"Step 5 still keeps a core busy while it waits.", "its CPU time over its time", busy_share,
       0.5, 1.1},
      {"Step 6 sleeps instead.", "its CPU time over step 5's",
       ratio_of("cpu_ms", eight(6), eight(5)), 0, 0.05},
      {"Sleeping costs step 6 no time.", "its time over step 5's",
       ratio_of("time_ms", eight(6), eight(5)), 0, 1.1},
      {"Step 6's work grows in proportion to the number of feeds.",
       "its CPU time for 5,000 over that for 1,250", ratio_of("cpu_ms", many(5000), many(1250)), 0,
       5},
  };
}

}  // namespace

int main(int argc, char** argv) {
  const newsroom::Newsroom newsroom;
  const bench::Listings agencies = bench::spread(newsroom, gap_ms);
  for (int step = 1; step <= 6; ++step) add(eight(step), step, agencies, {});
  for (const int step : {3, 4}) add(with_inserts(step), step, agencies, {"--history-delay=80"});
  for (const std::size_t count : {1250, 2500, 5000}) {
    add(many(count), 6, bench::alike(newsroom, count, 20, 2000), {"--max-connections=250"});
  }
  return bench::run(argc, argv,
                    {.name = "claims",
                     .description = "Eight agencies of 100 to 800 ms, with inserts of 80 ms or "
                                    "none;\nand many feeds of 2 KB, 250 at a time.",
                     .columns = {{"cpu_ms", "CPU, ms", 1}, {"peak_mib", "peak, MiB", 1}},
                     .rounds = 5,
                     .claims = claims()});
}
