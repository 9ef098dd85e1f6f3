// Stats as one JSON object, with the members' names for keys.
#include "app/stats.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

namespace app {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stats, wall_ms, cpu_ms, empty_reads, sources, reported, articles,
                                   error)

void write_stats(const Stats& stats, std::ostream& out) {
  out << nlohmann::json(stats) << '\n';
}

std::optional<Stats> read_stats(const std::filesystem::path& file) {
  try {
    return nlohmann::json::parse(std::ifstream{file}).get<Stats>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace app
