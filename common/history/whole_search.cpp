// Each call opens the file afresh, so any thread or forked process may make one.
#include "history/whole_search.hpp"

#include <thread>

#include "history/writer.hpp"

namespace history {

void prepare(const Settings& settings) {
  Database database{settings.file, true};
  database.set_patience(settings.patience);
  database.transaction([&] { create_if_new(database); });
}

bool record_search(const Settings& settings, const std::string& topic,
                   const std::optional<std::string>& job_id,
                   const std::vector<RecordedSource>& sources) {
  if (!settings.is_wanted()) return true;
  std::this_thread::sleep_for(settings.delay * sources.size());
  Database database{settings.file, true};
  database.set_patience(settings.patience);
  std::optional<std::int64_t> id;
  database.transaction([&] {
    create_if_new(database);
    id = insert_search(database, topic, job_id);
    if (!id) return;
    for (const auto& [name, articles] : sources) insert_articles(database, *id, name, articles);
  });
  return id.has_value();
}

}  // namespace history
