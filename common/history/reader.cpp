// One query, so that a run which is writing at the same time is seen in whole sources.
#include "history/reader.hpp"

#include "history/database.hpp"

namespace history {

std::vector<RecordedSearch> read_history(const std::filesystem::path& file) {
  Database database{file, false};
  database.set_patience(std::chrono::seconds{10});
  if (database.check_is_new()) return {};
  Statement row{database, R"(
      SELECT id, topic, searched_at, job_id, source, position, title, url, published
      FROM searches LEFT JOIN articles ON search_id = id ORDER BY id, articles.rowid)"};
  std::vector<RecordedSearch> searches;
  while (row.next_row()) {
    if (searches.empty() || searches.back().id != row.number(0)) {
      searches.push_back(
          {row.number(0), row.text(1).value_or(""), row.text(2).value_or(""), row.text(3), {}});
    }
    const std::optional<std::string> name = row.text(4);
    if (!name) continue;
    // Two sources may have one name. The second begins where the positions start again.
    std::vector<RecordedSource>& sources = searches.back().sources;
    if (sources.empty() || sources.back().name != *name || row.number(5) == 0) {
      sources.push_back({*name, {}});
    }
    sources.back().articles.push_back({row.text(6).value_or(""), row.text(7), row.text(8)});
  }
  return searches;
}

}  // namespace history
