// The SQL that records one search. Its calls block, and are for one thread at a time.
#pragma once

#include "history/database.hpp"
#include "history/history.hpp"

namespace history {

// These go inside a transaction, since another run may be creating the file at this moment.
void create_if_new(Database& database);
// Its id; or nothing, if a search with that job's id is there already.
std::optional<std::int64_t> insert_search(Database& database, const std::string& topic,
                                          const std::optional<std::string>& job_id);
void insert_articles(Database& database, std::int64_t search_id, const std::string& source,
                     const news::Articles& articles);

// A source at a time.
class Writer {
 public:
  Writer(const Settings& settings, const std::string& topic);

  // All of the articles, or none.
  void insert(const std::string& source, const news::Articles& articles);

 private:
  Database database_;
  std::chrono::duration<double> patience_;
  std::int64_t search_id_ = 0;
};

}  // namespace history
