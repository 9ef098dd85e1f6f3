// Records one search, a source at a time. Its calls block, and are for one thread at a time.
#pragma once

#include "history/database.hpp"
#include "history/history.hpp"

namespace history {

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
