// The few figures of a run that the race and the benchmarks compare, and their --stats file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <ostream>
#include <string>

namespace app {

struct Stats {
  double wall_ms = 0;
  double cpu_ms = 0;
  double peak_mib = 0;  // Of resident memory.
  std::size_t empty_reads = 0;
  std::size_t sources = 0;
  std::size_t reported = 0;  // Sources whose articles reached the report: none if the run gave up.
  std::size_t articles = 0;
  std::string error = {};  // The kind of the first failure, or empty.
};

void write_stats(const Stats& stats, std::ostream& out);
// Nothing if the file is missing or is not whole.
std::optional<Stats> read_stats(const std::filesystem::path& file);

}  // namespace app
