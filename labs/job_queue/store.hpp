// Where a worker records its searches: an SQLite file, or PostgreSQL. Calls throw history::Error.
#pragma once

#include "job.hpp"
#include "shared/agencies.hpp"
#include "shared/postgres.hpp"

class Store {
 public:
  // With no URL, it uses the SQLite file that the settings name.
  Store(history::Settings settings, std::string url)
      : settings_{std::move(settings)}, url_{std::move(url)} {}

  // Connects, and makes the tables if they are missing. record() does so too if it has to.
  Task<> open(Context context);
  // Records the whole search or none of it. False if that job has been recorded already. Throws
  // std::invalid_argument if the database could never take it.
  Task<bool> record(Context context, const Job& job, const Answer& answer);

 private:
  history::Settings settings_;
  std::string url_;
  std::optional<Postgres> postgres_;  // Only while it is known to be in good order.
};
