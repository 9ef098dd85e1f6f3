// The servers that `./workshop with` has started, for tests, demos and benchmarks.
#pragma once

#include <unistd.h>

#include <cstdlib>

#include "postgres.hpp"

// DATABASE_URL, POOLER_URL or AMQP_URL. A user's own variables are never taken.
inline std::string throwaway(const char* variable) {
  const char* value = std::getenv("UNBLOCK_SERVICES") != nullptr ? std::getenv(variable) : nullptr;
  if (value == nullptr)
    throw std::runtime_error{std::string{variable} + " must come from ./workshop with"};
  return value;
}

inline bool has_throwaway_services() {
  return std::getenv("UNBLOCK_SERVICES") != nullptr;
}

// Blocks. The first value of the first row, or "".
inline std::string sql_value(const std::string& url, const std::string& sql) {
  Reactor reactor;
  Postgres database;
  run_task(reactor, database.connect({reactor}, url));
  const Postgres::Result result = run_task(reactor, database.query({reactor}, sql));
  return PQntuples(result.get()) > 0 ? PQgetvalue(result.get(), 0, 0) : "";
}

// For a queue or a database that nothing else uses.
inline std::string fresh_name() {
  static int count = 0;
  return "trial_" + std::to_string(::getpid()) + "_" + std::to_string(++count);
}

// Makes an empty database, and returns its URL.
inline std::string fresh_database(const std::string& options = "") {
  const std::string url = throwaway("DATABASE_URL");
  const std::string name = fresh_name();
  sql_value(url, "CREATE DATABASE " + name + " " + options);
  return url.substr(0, url.rfind('/') + 1) + name;
}
