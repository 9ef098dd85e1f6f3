// A connection to PostgreSQL for tasks, through libpq's non-blocking calls.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "postgres_options.hpp"
#include "tasks.hpp"

// Its message never has the password in it.
struct PostgresError : std::runtime_error {
  explicit PostgresError(const std::string& cause, std::string its_code = "")
      : std::runtime_error{cause}, code{std::move(its_code)} {}

  std::string code;  // The SQLSTATE, if the server refused a query().
};

// After a call has thrown Stopped, it is fit only to connect again.
class Postgres {
 public:
  using Result = std::unique_ptr<PGresult, void (*)(PGresult*)>;
  using Parameters = std::vector<std::optional<std::string>>;

  // Connects to the first of the URL's servers that answers, or to `relay_port` on 127.0.0.1.
  // Looking up a host's name blocks.
  Task<> connect(Context context, std::string url, std::uint16_t relay_port = 0);
  // One statement, and its whole round trip.
  Task<Result> query(Context context, std::string sql, Parameters parameters = Parameters{});

  // Only queues the statement. Parameters travel apart from its text, so none is taken for SQL.
  // It is not given a name, since behind a pooler the next transaction may get another connection.
  void send(const std::string& sql, const Parameters& parameters);
  // Null after each statement's last result. Meanwhile it sends what is queued.
  Task<Result> next_result(Context context);

  PGconn* raw() const { return connection_.get(); }
  // Unless `worked`, throws the connection's error.
  void check(bool worked) const;

 private:
  Task<> log_in(Context context);
  Task<> wait_for(Context context, Interest interest);

  std::unique_ptr<PGconn, void (*)(PGconn*)> connection_{nullptr, PQfinish};
};

// The server's reason, if it is a failure.
std::optional<std::string> failure_of(const Postgres::Result& result);
