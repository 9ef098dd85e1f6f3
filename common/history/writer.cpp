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

Writer::Writer(const Settings& settings, const std::string& topic)
    : database_{settings.file, true}, patience_{settings.patience} {
  database_.set_patience(patience_);
  // Checked under the write lock, since another run may be creating the file at this moment.
  database_.transaction([&] {
    if (database_.check_is_new()) database_.execute(schema);
    Statement{database_,
              "INSERT INTO searches (topic, searched_at) "
              "VALUES (?, strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))"}
        .with(topic)
        .next_row();
    search_id_ = sqlite3_last_insert_rowid(database_.handle());
  });
}

void Writer::insert(const std::string& source, const news::Articles& articles) {
  try {
    database_.transaction([&] {
      Statement row{database_,
                    "INSERT INTO articles (search_id, source, position, title, url, published) "
                    "VALUES (?, ?, ?, ?, ?, ?)"};
      std::int64_t position = 0;
      for (const auto& [title, url, published] : articles) {
        row.with(search_id_, source, position++, title, url, published).next_row();
      }
    });
    database_.set_patience(patience_);
  } catch (const Error& error) {
    // If that was a lock, a thousand queued inserts must not each wait it out again.
    database_.set_patience({});
    throw Error{source + " was not recorded: " + error.what()};
  }
}

}  // namespace history
