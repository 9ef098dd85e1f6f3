// Wrong on purpose: it takes each good result in a pipeline for a row that has been stored.
#include <iostream>

#include "shared/throwaway.hpp"

int main() {
  Reactor reactor;
  const std::string url = fresh_database();
  sql_value(url, "CREATE TABLE titles (title text NOT NULL)");
  Postgres database;
  run_task(reactor, database.connect({reactor}, url));

  PQenterPipelineMode(database.raw());
  for (const auto& title : Postgres::Parameters{"one", "two", std::nullopt, "four"}) {
    database.send("INSERT INTO titles VALUES ($1)", {title});
  }
  PQpipelineSync(database.raw());

  for (int row = 1; row <= 4; ++row) {
    const Postgres::Result result = run_task(reactor, database.next_result({reactor}));
    std::cout << "row " << row << ": " << PQresStatus(PQresultStatus(result.get())) << '\n';
    run_task(reactor, database.next_result({reactor}));
  }
  std::cout << "the table has " << sql_value(url, "SELECT count(*) FROM titles") << " rows\n";
}
