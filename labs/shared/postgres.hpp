// A connection to PostgreSQL on the reactor, through libpq's non-blocking calls.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "coroutines/task.hpp"
#include "postgres_options.hpp"
#include "reactor.hpp"

// Its message never has the password in it.
struct PostgresError : std::runtime_error {
  explicit PostgresError(const std::string& cause, std::string its_code = "")
      : std::runtime_error{cause}, code{std::move(its_code)} {}

  std::string code;  // The SQLSTATE, if the server refused a query().
};

class Postgres {
 public:
  using Result = std::unique_ptr<PGresult, void (*)(PGresult*)>;
  using Parameters = std::vector<std::optional<std::string>>;

  explicit Postgres(Reactor& reactor) : reactor_{reactor} {}

  // Connects to the first of the URL's servers that answers, or to `relay_port` on 127.0.0.1.
  // Looking up a host's name blocks.
  Task<> connect(std::string url, std::uint16_t relay_port = 0);
  // One statement, and its whole round trip.
  Task<Result> query(std::string sql, Parameters parameters = Parameters{});

  // Only queues the statement. Parameters travel apart from its text, so none is taken for SQL.
  // It is not given a name, since behind a pooler the next transaction may get another connection.
  void send(const std::string& sql, const Parameters& parameters);
  // Null after each statement's last result. Meanwhile it sends what is queued.
  Task<Result> next_result();

  PGconn* raw() const { return connection_.get(); }
  // Unless `worked`, throws the connection's error.
  void check(bool worked) const;

 private:
  Task<> log_in();
  Task<> wait_for(Interest interest);

  Reactor& reactor_;
  std::unique_ptr<PGconn, void (*)(PGconn*)> connection_{nullptr, PQfinish};
};

// The server's reason, if it is a failure.
std::optional<std::string> failure_of(const Postgres::Result& result);
