// What a postgresql:// URL asks for, as libpq has read it.
#pragma once

#include <libpq-fe.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "net/address.hpp"

// Its calls throw std::invalid_argument, which never quotes the URL.
class PostgresOptions {
 public:
  // This checks them all.
  explicit PostgresOptions(const std::string& url);
  // Those in force, which may also have come from the environment.
  explicit PostgresOptions(PGconn* connection);

  // At least one, in the order in which they are tried. An empty host is the local socket.
  std::vector<net::Server> servers() const;
  // For each server.
  std::optional<std::chrono::seconds> connect_timeout() const;

 private:
  std::string value_of(std::string_view name) const;

  std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options_{nullptr, PQconninfoFree};
};
