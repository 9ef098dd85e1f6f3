// The lab's own table, which has a new name in each run, and the rows that go in it.
#pragma once

#include "shared/postgres.hpp"

class Table {
 public:
  // Rows are numbered from 1. The bad one, unless that is 0, has no title, which the table refuses.
  Table(std::size_t rows, std::size_t bad_row);

  const std::string& name() const { return name_; }
  std::size_t size() const { return rows_; }
  Postgres::Parameters row(std::size_t number) const;
  std::string insert_sql() const;

  Task<> create(Context context, Postgres& database) const;
  // Reads every row back. Throws unless they are just those that were to be written.
  Task<> verify(Context context, Postgres& database) const;
  Task<> drop(Context context, Postgres& database) const;

 private:
  std::string name_;
  std::size_t rows_;
  std::size_t bad_row_;
};
