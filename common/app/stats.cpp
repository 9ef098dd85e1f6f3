// Stats as one JSON object, with the members' names for keys.
#include "app/stats.hpp"

#include <fstream>
#include <sstream>

#include "json/json.hpp"

namespace app {

void write_stats(const Stats& stats, std::ostream& out) {
  out << dump(json::object({{"articles", stats.articles},
                            {"cpu_ms", stats.cpu_ms},
                            {"empty_reads", stats.empty_reads},
                            {"error", stats.error},
                            {"peak_mib", stats.peak_mib},
                            {"reported", stats.reported},
                            {"sources", stats.sources},
                            {"wall_ms", stats.wall_ms}}))
      << '\n';
}

std::optional<Stats> read_stats(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream{file}.rdbuf();
  try {
    const json::Value read = json::parse(text.str());
    const auto count = [&](const char* key) {
      return static_cast<std::size_t>(read[key].number());
    };
    return Stats{.wall_ms = read["wall_ms"].number(),
                 .cpu_ms = read["cpu_ms"].number(),
                 .peak_mib = read["peak_mib"].number(),
                 .empty_reads = count("empty_reads"),
                 .sources = count("sources"),
                 .reported = count("reported"),
                 .articles = count("articles"),
                 .error = std::string{read["error"].text()}};
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

}  // namespace app
