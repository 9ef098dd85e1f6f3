// Wrong on purpose: children write their own rows, and the parent counts rows to see who is alive.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <thread>

#include "history/database.hpp"
#include "process/scratch_folder.hpp"

using namespace std::chrono_literals;

// Opens the file each time, since a connection must not be carried across a fork.
static std::int64_t sql(const std::filesystem::path& ledger, const char* text) {
  history::Database database{ledger, true};
  database.set_patience(10s);
  database.execute("PRAGMA synchronous = OFF");
  history::Statement statement{database, text};
  return statement.next_row() ? statement.number(0) : 0;
}

[[noreturn]] static void be_a_child(const std::filesystem::path& ledger, int number) {
  std::this_thread::sleep_for(300ms);  // Starting up.
  sql(ledger, "INSERT INTO running VALUES (1)");
  if (number == 2) std::raise(SIGKILL);
  sql(ledger, "DELETE FROM running WHERE rowid = (SELECT max(rowid) FROM running)");
  ::_exit(0);
}

int main() {
  const process::ScratchFolder folder;
  const std::filesystem::path ledger = folder.path() / "ledger.db";
  sql(ledger, "CREATE TABLE running (job)");
  const auto running = [&] { return sql(ledger, "SELECT count(*) FROM running"); };

  int started = 0;
  while (started < 12 && running() < 3) {
    ++started;
    if (::fork() == 0) be_a_child(ledger, started);
  }
  std::cout << "the limit is 3, and " << started << " were started at once\n";

  while (::wait(nullptr) > 0) continue;
  for (int tries = 0; tries < 10 && running() > 0; ++tries) std::this_thread::sleep_for(50ms);
  std::cout << "no child is alive, and the parent is still waiting for " << running() << '\n';
}
