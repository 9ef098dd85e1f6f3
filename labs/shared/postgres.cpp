// libpq says what it needs of its socket, and the reactor waits for that.
#include "postgres.hpp"

#include <fmt/format.h>

#include <array>
#include <sstream>

constexpr std::chrono::seconds longest_silence{30};

static std::string first_line(std::string_view text) {
  return std::string{text.substr(0, text.find('\n'))};
}

// libpq has a line for each server that it has tried, and indents its hints.
void Postgres::check(bool worked) const {
  if (worked) return;
  std::istringstream lines{PQerrorMessage(raw())};
  std::string causes;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('\t')) causes += (causes.empty() ? "" : "; ") + line;
  }
  throw PostgresError{causes};
}

static Task<> wait_until_ready(Context context, int fd, Interest interest) {
  Readiness socket{context.reactor, fd};
  const auto readable = [&](Context own) -> Task<> { co_await socket.readable(own); };
  const auto writable = [&](Context own) -> Task<> { co_await socket.writable(own); };
  if (interest == Interest::read) {
    co_await readable(context);
  } else if (interest == Interest::write) {
    co_await writable(context);
  } else {
    co_await first_of(context, readable, writable);
  }
}

Task<> Postgres::wait_for(Context context, Interest interest) {
  const auto wait = [&](Context own) { return wait_until_ready(own, PQsocket(raw()), interest); };
  try {
    co_await with_deadline(context, longest_silence, wait);
  } catch (const net::Error&) {
    throw PostgresError{"the database has been silent for 30 s"};
  }
}

// Any `servers` stand in for those of the URL. libpq passes over a value that is empty.
static PGconn* start_connecting(const std::string& url, std::uint16_t relay_port,
                                const std::vector<net::Server>& servers) {
  std::string hosts;
  std::string ports = relay_port != 0 ? std::to_string(relay_port) : "";
  for (const auto& [host, port] : servers) {
    const char* comma = ports.empty() ? "" : ",";
    hosts += comma + host;
    ports += comma + std::to_string(port);
  }
  const char* address = relay_port != 0 ? "127.0.0.1" : "";
  const std::array<const char*, 6> names{"dbname", "client_encoding", "hostaddr", "host", "port"};
  const std::array<const char*, 6> values{url.c_str(), "UTF8", address, hosts.c_str(),
                                          ports.c_str()};
  return PQconnectStartParams(names.data(), values.data(), 1);
}

// libpq goes on to the next server if one refuses. But its non-blocking calls have no timeout, so
// when a server is silent we start again without it.
Task<> Postgres::connect(Context context, std::string url, std::uint16_t relay_port) {
  std::vector<net::Server> servers;
  while (true) {
    connection_.reset(start_connecting(url, relay_port, servers));
    check(PQstatus(raw()) != CONNECTION_BAD);
    const PostgresOptions options{raw()};
    const std::chrono::seconds limit = options.connect_timeout().value_or(longest_silence);
    try {
      co_return co_await with_deadline(context, limit, [&](Context own) { return log_in(own); });
    } catch (const net::Error&) {
      const std::string host = PQhost(raw());
      const int port = *PQport(raw()) == '\0' ? 5432 : std::stoi(PQport(raw()));
      const auto is_silent = [&](const net::Server& one) {
        return one.host == host && one.port == port;
      };
      servers = options.servers();
      if (std::erase_if(servers, is_silent) > 0 && !servers.empty()) continue;
      throw PostgresError{
          fmt::format("{}, port {}: timed out after {} s", host, port, limit.count())};
    }
  }
}

Task<> Postgres::log_in(Context context) {
  PQsetNoticeProcessor(
      raw(), [](void*, const char*) {}, nullptr);
  for (auto need = PGRES_POLLING_WRITING; need != PGRES_POLLING_OK; need = PQconnectPoll(raw())) {
    check(need != PGRES_POLLING_FAILED);
    const Interest interest = need == PGRES_POLLING_READING ? Interest::read : Interest::write;
    co_await wait_until_ready(context, PQsocket(raw()), interest);
  }
  check(PQsetnonblocking(raw(), 1) == 0);
}

void Postgres::send(const std::string& sql, const Parameters& parameters) {
  std::vector<const char*> values;
  for (const auto& parameter : parameters)
    values.push_back(parameter ? parameter->c_str() : nullptr);
  check(PQsendQueryParams(raw(), sql.c_str(), static_cast<int>(values.size()), nullptr,
                          values.data(), nullptr, nullptr, 0) == 1);
}

Task<Postgres::Result> Postgres::next_result(Context context) {
  while (PQisBusy(raw()) == 1) {
    const int unsent = PQflush(raw());
    check(unsent >= 0);
    if (PQisBusy(raw()) == 0) break;  // Flushing may read too.
    // Read even while there is more to write, or both sides may end up waiting for room.
    co_await wait_for(context, unsent == 1 ? Interest::read_or_write : Interest::read);
    check(PQconsumeInput(raw()) == 1);
  }
  co_return Result{PQgetResult(raw()), PQclear};
}

Task<Postgres::Result> Postgres::query(Context context, std::string sql, Parameters parameters) {
  send(sql, parameters);
  Result result = co_await next_result(context);
  // The null after the last result comes only after the commit, which may still fail.
  while (Result later = co_await next_result(context)) {
    if (!failure_of(result)) result = std::move(later);
  }
  if (const auto failure = failure_of(result)) {
    const char* code = PQresultErrorField(result.get(), PG_DIAG_SQLSTATE);
    throw PostgresError{*failure, code != nullptr ? code : ""};
  }
  co_return std::move(result);
}

std::optional<std::string> failure_of(const Postgres::Result& result) {
  if (PQresultStatus(result.get()) != PGRES_FATAL_ERROR) return std::nullopt;
  const char* reason = PQresultErrorField(result.get(), PG_DIAG_MESSAGE_PRIMARY);
  return first_line(reason != nullptr ? reason : PQresultErrorMessage(result.get()));
}
