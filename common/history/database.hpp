// SQLite's handles as owners, and its failures as history::Error.
#pragma once

#include <sqlite3.h>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace history {

inline constexpr int format_version = 1;

class Database {
 public:
  // With no file, it is in memory.
  Database(const std::optional<std::filesystem::path>& file, bool may_create);

  void set_patience(std::chrono::duration<double> patience);
  void execute(const char* sql);

  // Runs `work` as one transaction, which holds the right to write from its start.
  void transaction(const auto& work) {
    execute("BEGIN IMMEDIATE");
    try {
      work();
      execute("COMMIT");
    } catch (...) {
      sqlite3_exec(handle(), "ROLLBACK", nullptr, nullptr, nullptr);
      throw;
    }
  }

  // Whether it has no tables yet. Throws if it has, and they are not a history's.
  bool check_is_new();

  sqlite3* handle() const { return handle_.get(); }
  [[noreturn]] void fail(const std::string& cause) const;
  void check(int status) const;

 private:
  std::string name_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_{nullptr, sqlite3_close_v2};
};

class Statement {
 public:
  Statement(const Database& database, const char* sql);

  // Starts afresh with these parameters. A text must outlive the last next_row().
  Statement& with(const auto&... values) {
    sqlite3_reset(handle_.get());
    int position = 0;
    (bind(++position, values), ...);
    return *this;
  }

  bool next_row();
  std::int64_t number(int column) const;
  std::optional<std::string> text(int column) const;

 private:
  void bind(int position, std::int64_t number);
  void bind(int position, const std::string& text);
  void bind(int position, const std::optional<std::string>& text);

  const Database& database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_{nullptr, sqlite3_finalize};
};

}  // namespace history
