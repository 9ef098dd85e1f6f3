// The columns are those of the history's articles.
#include "table.hpp"

#include <fmt/format.h>

#include <random>

#include "newsroom/agencies.hpp"

Table::Table(std::size_t rows, std::size_t bad_row) : rows_{rows}, bad_row_{bad_row} {
  std::random_device random;
  name_ = fmt::format("unblock_pipelining_{:08x}{:08x}", random(), random());
}

// The titles have quotes in them, which would break any statement that they were spliced into.
Postgres::Parameters Table::row(std::size_t number) const {
  const auto& agency = newsroom::bundled_agencies.at(number % newsroom::bundled_agencies.size());
  const std::string title = fmt::format("Story {}: 'it's \"news\"'); --", number);
  return {"1",
          std::string{agency.name},
          std::to_string(number),
          number == bad_row_ ? std::nullopt : std::optional{title},
          fmt::format("https://{}.example/{}", agency.name, number),
          "2026-03-01T09:30:00Z"};
}

std::string Table::insert_sql() const {
  return "INSERT INTO " + name_ + " VALUES ($1, $2, $3, $4, $5, $6)";
}

Task<> Table::create(Context context, Postgres& database) const {
  co_await database.query(context, "CREATE TABLE " + name_ +
                                       R"( (search_id bigint, source text, "position" integer,
                               title text NOT NULL, url text, published text))");
}

Task<> Table::verify(Context context, Postgres& database) const {
  const Postgres::Result found =
      co_await database.query(context, "SELECT * FROM " + name_ + " ORDER BY 3");
  const int count = PQntuples(found.get());
  if (std::cmp_not_equal(count, rows_))
    throw PostgresError{fmt::format("the table has {} rows", count)};
  for (int at = 0; at < count; ++at) {
    const Postgres::Parameters wanted = row(at + 1);
    for (int column = 0; column < std::ssize(wanted); ++column) {
      if (wanted[column] != PQgetvalue(found.get(), at, column)) {
        throw PostgresError{fmt::format("row {} has come back changed", at + 1)};
      }
    }
  }
}

Task<> Table::drop(Context context, Postgres& database) const {
  co_await database.query(context, "DROP TABLE IF EXISTS " + name_);
}
