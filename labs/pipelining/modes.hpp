// Three ways to write the same rows. Each throws PostgresError, and names the row that failed.
#pragma once

#include "table.hpp"

struct Route {
  std::string url;
  std::uint16_t relay_port = 0;
};

Task<> connect_for_each(Context context, const Route& route, const Table& table);
Task<> keep_one_connection(Context context, const Route& route, const Table& table);
// A batch is one transaction, and takes one round trip.
Task<> pipeline(Context context, const Route& route, const Table& table, std::size_t batch_size);
