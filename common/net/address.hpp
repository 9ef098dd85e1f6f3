// From a host's name to the addresses that connect() takes.
#pragma once

#include <sys/socket.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <source_location>
#include <string>
#include <vector>

namespace net {

// A place to connect to, as a URL names it. An IPv6 host has no brackets here.
struct Server {
  std::string host;
  std::uint16_t port = 0;

  bool operator==(const Server&) const = default;
};

// One IPv4 or IPv6 address, with its port.
struct Address {
  sockaddr_storage storage{};
  socklen_t size = 0;

  int family() const { return storage.ss_family; }
  const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&storage); }
};

using Addresses = std::vector<Address>;

// At least one address, best first, or an Error. Blocks for as long as the name server takes.
Addresses look_up(const Server& server,
                  std::source_location caller = std::source_location::current());

// look_up() makes its blocking call through this hook, which the trace replaces to note the sleep.
inline thread_local void (*block_on)(const std::function<void()>& call, std::source_location) =
    [](const std::function<void()>& call, std::source_location) { call(); };

// The address of a host that is written as one, such as 127.0.0.1. Never blocks.
std::optional<Addresses> numeric_address(const Server& server);

}  // namespace net
