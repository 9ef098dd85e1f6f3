// Format 1, which docs/labs.md describes.
#include "ledger.hpp"

using history::Statement;

static void create_or_check(history::Database& database) {
  Statement about{database, R"(
      SELECT user_version, (SELECT count(*) FROM sqlite_master),
             (SELECT count(*) FROM pragma_table_info('jobs')
              WHERE name IN ('number', 'pid', 'started_at', 'finished_at', 'exit_status'))
      FROM pragma_user_version)"};
  about.next_row();
  if (about.number(0) == 1 && about.number(2) == 5) return;
  if (about.number(0) != 0 || about.number(1) != 0) database.fail("it is not a ledger of format 1");
  database.execute(R"(
      CREATE TABLE jobs (number INTEGER NOT NULL, pid INTEGER, started_at TEXT NOT NULL,
                         finished_at TEXT, exit_status INTEGER);
      PRAGMA user_version = 1)");
}

Ledger::Ledger(const std::filesystem::path& file) : database_{file, true} {
  database_.set_patience(std::chrono::seconds{10});
  database_.transaction([&] { create_or_check(database_); });
  // A commit then waits for neither the disk nor a reader, so it is quick enough for the loop.
  database_.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
}

std::int64_t Ledger::add_start(std::size_t number, std::optional<pid_t> process) {
  Statement{database_,
            "INSERT INTO jobs (number, pid, started_at) "
            "VALUES (?, nullif(?, 0), strftime('%Y-%m-%dT%H:%M:%fZ', 'now'))"}
      .with(static_cast<std::int64_t>(number), std::int64_t{process.value_or(0)})
      .next_row();
  return sqlite3_last_insert_rowid(database_.handle());
}

void Ledger::add_end(std::int64_t row, int exit_status) {
  Statement{database_,
            "UPDATE jobs SET finished_at = strftime('%Y-%m-%dT%H:%M:%fZ', 'now'), exit_status = ? "
            "WHERE rowid = ?"}
      .with(std::int64_t{exit_status}, row)
      .next_row();
}
