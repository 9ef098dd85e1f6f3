// They differ in how often they wait for the server.
#include "modes.hpp"

#include <fmt/format.h>

static Task<> insert(Context context, Postgres& database, const Table& table, std::size_t row) {
  try {
    co_await database.query(context, table.insert_sql(), table.row(row));
  } catch (const PostgresError& error) {
    throw PostgresError{fmt::format("row {}: {}", row, error.what())};
  }
}

Task<> connect_for_each(Context context, const Route& route, const Table& table) {
  for (std::size_t row = 1; row <= table.size(); ++row) {
    Postgres database;
    co_await database.connect(context, route.url, route.relay_port);
    co_await insert(context, database, table, row);
  }
}

Task<> keep_one_connection(Context context, const Route& route, const Table& table) {
  Postgres database;
  co_await database.connect(context, route.url, route.relay_port);
  for (std::size_t row = 1; row <= table.size(); ++row)
    co_await insert(context, database, table, row);
}

static Task<> send_batch(Context context, Postgres& database, const Table& table, std::size_t first,
                         std::size_t last) {
  for (std::size_t row = first; row <= last; ++row)
    database.send(table.insert_sql(), table.row(row));
  database.check(PQpipelineSync(database.raw()) == 1);

  // Results carry no labels. They come in the order of their statements, so count them.
  for (std::size_t row = first; row <= last; ++row) {
    if (const auto failure = failure_of(co_await database.next_result(context))) {
      throw PostgresError{fmt::format("row {}: {}; its batch, rows {} to {}, is rolled back", row,
                                      *failure, first, last)};
    }
    co_await database.next_result(context);  // The null that ends this statement's results.
  }
  // The Sync's result is the commit's.
  if (const auto failure = failure_of(co_await database.next_result(context))) {
    throw PostgresError{fmt::format("rows {} to {}: {}", first, last, *failure)};
  }
}

Task<> pipeline(Context context, const Route& route, const Table& table, std::size_t batch_size) {
  Postgres database;
  co_await database.connect(context, route.url, route.relay_port);
  database.check(PQenterPipelineMode(database.raw()) == 1);
  // One batch at a time: at a Sync, a pooler may hand the server's connection to another client.
  for (std::size_t first = 1; first <= table.size(); first += batch_size) {
    co_await send_batch(context, database, table, first,
                        std::min(first + batch_size - 1, table.size()));
  }
}
