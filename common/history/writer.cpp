// All the SQL that writes a history, in format 1, which docs/history.md describes.
#include "history/writer.hpp"

#include <thread>

#include "history/whole_search.hpp"

namespace history {
namespace {

constexpr const char* schema = R"(
    CREATE TABLE searches (
      id INTEGER PRIMARY KEY,
      topic TEXT NOT NULL,
      searched_at TEXT NOT NULL,
      job_id TEXT UNIQUE);
    CREATE TABLE articles (
      search_id INTEGER NOT NULL REFERENCES searches (id),
      source TEXT NOT NULL,
      position INTEGER NOT NULL,
      title TEXT NOT NULL,
      url TEXT,
      published TEXT);
    CREATE INDEX articles_by_search ON articles (search_id);
    PRAGMA user_version = 1;)";

// Runs `work` as one transaction, which first makes the tables if the file is new. They are made
// inside it because another run may be creating the same file at this moment.
void with_tables(Database& database, const Settings& settings, const auto& work) {
  database.set_patience(settings.patience);
  database.transaction([&] {
    if (database.check_is_new()) database.execute(schema);
    work();
  });
}

// Returns the search's id; or nothing, if a search with that job's id is there already.
std::optional<std::int64_t> insert_search(Database& database, const std::string& topic,
                                          const std::optional<std::string>& job_id) {
  Statement{database,
            "INSERT INTO searches (topic, searched_at, job_id) "
            "VALUES (?, strftime('%Y-%m-%dT%H:%M:%SZ', 'now'), ?) ON CONFLICT DO NOTHING"}
      .with(topic, job_id)
      .next_row();
  if (sqlite3_changes(database.handle()) == 0) return std::nullopt;
  return sqlite3_last_insert_rowid(database.handle());
}

void insert_articles(Database& database, std::int64_t search_id, const std::string& source,
                     const news::Articles& articles) {
  Statement row{database,
                "INSERT INTO articles (search_id, source, position, title, url, published) "
                "VALUES (?, ?, ?, ?, ?, ?)"};
  std::int64_t position = 0;
  for (const auto& [title, url, published] : articles) {
    row.with(search_id, source, position++, title, url, published).next_row();
  }
}

}  // namespace

Writer::Writer(const Settings& settings, const std::string& topic)
    : database_{settings.file, true}, patience_{settings.patience} {
  with_tables(database_, settings,
              [&] { search_id_ = insert_search(database_, topic, {}).value(); });
}

void Writer::insert(const std::string& source, const news::Articles& articles) {
  try {
    database_.transaction([&] { insert_articles(database_, search_id_, source, articles); });
    database_.set_patience(patience_);
  } catch (const Error& error) {
    // If the file is locked, a thousand queued inserts must not each wait for it all over again.
    database_.set_patience({});
    throw Error{source + " was not recorded: " + error.what()};
  }
}

void prepare(const Settings& settings) {
  Database database{settings.file, true};
  with_tables(database, settings, [] {});
}

bool record_search(const Settings& settings, const std::string& topic,
                   const std::optional<std::string>& job_id,
                   const std::vector<RecordedSource>& sources) {
  if (!settings.is_wanted()) return true;
  std::this_thread::sleep_for(settings.delay * sources.size());
  Database database{settings.file, true};
  std::optional<std::int64_t> id;
  with_tables(database, settings, [&] {
    id = insert_search(database, topic, job_id);
    if (!id) return;
    for (const auto& [name, articles] : sources) insert_articles(database, *id, name, articles);
  });
  return id.has_value();
}

}  // namespace history
