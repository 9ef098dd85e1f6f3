// The SQLite record of a pool's jobs. Only the parent writes it. Its calls throw history::Error.
#pragma once

#include <sys/types.h>

#include "history/database.hpp"

class Ledger {
 public:
  // Makes the file if it is missing. One that is not a ledger is refused, and left as it was.
  explicit Ledger(const std::filesystem::path& file);

  // Returns the row. A job that could not be started has no process.
  std::int64_t add_start(std::size_t number, std::optional<pid_t> process);
  void add_end(std::int64_t row, int exit_status);

 private:
  history::Database database_;
};
