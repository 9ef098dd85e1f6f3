// The course's headline claims, measured on whole processes from start to exit.
#include <fmt/format.h>

#include "harness/aggregators.hpp"

static void add(const std::string& name, int step, const bench::Listings& sources,
                const std::vector<std::string>& options) {
  bench::add(name, [=] {
    return bench::as_whole_process(bench::run_checked(step_program(step), sources, options));
  });
}

int main(int argc, char** argv) {
  const newsroom::Newsroom newsroom;
  const bench::Listings eight = bench::spread(newsroom, 100);
  for (int step = 1; step <= 6; ++step) add("eight/" + step_program(step), step, eight, {});
  for (const int step : {3, 4}) {
    add("eight_and_inserts/" + step_program(step), step, eight, {"--history-delay=80"});
  }
  for (const std::size_t count : {1250, 2500, 5000}) {
    add(fmt::format("many/{}/{}", step_program(6), count), 6,
        bench::alike(newsroom, count, 20, 2000), {"--max-connections=250"});
  }
  return bench::run(argc, argv,
                    {.name = "claims",
                     .description = "Eight agencies of 100 to 800 ms, with inserts of 80 ms or "
                                    "none;\nand many feeds of 2 KB, 250 at a time.",
                     .columns = {{"cpu_ms", "CPU, ms", 1}, {"peak_mib", "peak, MiB", 1}},
                     .rounds = 5});
}
