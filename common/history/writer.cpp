// Format 1, which docs/history.md describes.
#include "history/writer.hpp"

namespace history {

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

void create_if_new(Database& database) {
  if (database.check_is_new()) database.execute(schema);
}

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

Writer::Writer(const Settings& settings, const std::string& topic)
    : database_{settings.file, true}, patience_{settings.patience} {
  database_.set_patience(patience_);
  database_.transaction([&] {
    create_if_new(database_);
    search_id_ = insert_search(database_, topic, std::nullopt).value();
  });
}

void Writer::insert(const std::string& source, const news::Articles& articles) {
  try {
    database_.transaction([&] { insert_articles(database_, search_id_, source, articles); });
    database_.set_patience(patience_);
  } catch (const Error& error) {
    // If that was a lock, a thousand queued inserts must not each wait it out again.
    database_.set_patience({});
    throw Error{source + " was not recorded: " + error.what()};
  }
}

}  // namespace history
