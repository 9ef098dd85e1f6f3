// libpq keeps several servers as two lists, of hosts and of ports, with commas in them.
#include "postgres_options.hpp"

#include <boost/algorithm/string/split.hpp>
#include <stdexcept>

#include "app/command_line.hpp"

static std::vector<std::string> items_in(const std::string& list) {
  std::vector<std::string> items;
  boost::split(items, list, [](char letter) { return letter == ','; });
  return items;
}

PostgresOptions::PostgresOptions(const std::string& url) {
  if (!url.starts_with("postgresql://") && !url.starts_with("postgres://")) {
    throw std::invalid_argument{"the URL must begin with postgresql://"};
  }
  app::check_password_is_encoded(url);
  options_.reset(PQconninfoParse(url.c_str(), nullptr));  // Its own message would quote the URL.
  if (!options_) throw std::invalid_argument{"the URL has an unknown parameter, or a stray % or ["};
  servers();
  connect_timeout();
}

PostgresOptions::PostgresOptions(PGconn* connection) {
  options_.reset(PQconninfo(connection));
}

std::string PostgresOptions::value_of(std::string_view name) const {
  for (const PQconninfoOption* option = options_.get(); option->keyword != nullptr; ++option) {
    if (option->keyword == name && option->val != nullptr) return option->val;
  }
  return "";
}

std::vector<net::Server> PostgresOptions::servers() const try {
  const std::vector<std::string> ports = items_in(value_of("port"));
  std::vector<net::Server> servers;
  for (const std::string& host : items_in(value_of("host"))) {
    const std::string& port = ports.at(std::min(servers.size(), ports.size() - 1));
    servers.push_back({host, 5432});
    if (!port.empty()) servers.back().port = app::parse_count(port, 1, 65535);
  }
  return servers;
} catch (const std::invalid_argument&) {
  throw std::invalid_argument{"a port in the URL is not a number from 1 to 65535"};
}

std::optional<std::chrono::seconds> PostgresOptions::connect_timeout() const try {
  const std::string text = value_of("connect_timeout");
  const int seconds = text.empty() ? 0 : std::stoi(text);
  if (seconds <= 0) return std::nullopt;
  return std::chrono::seconds{seconds};
} catch (const std::logic_error&) {
  throw std::invalid_argument{"connect_timeout is not a number of seconds"};
}
