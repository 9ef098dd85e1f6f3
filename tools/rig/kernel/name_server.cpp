// One pretend host, for checks on the real kernel. A URL has one port, so its addresses are made
// to differ as 127.0.0.2, 127.0.0.3 and so on, and connect() turns each back into a port.
#include <netdb.h>
#include <unistd.h>

#include <cstring>
#include <string>

#include "kernel/kernel.hpp"
#include "kernel/real_calls.hpp"

using unblock_checks::real;

static std::vector<std::uint16_t> host_ports;

void unblock_checks::put_pretend_host_at(std::vector<std::uint16_t> ports) {
  host_ports = std::move(ports);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the system's are reserved.
extern "C" int getaddrinfo(const char* host, const char* port, const addrinfo* hints,
                           addrinfo** first) {
  const auto look_up =
      real<int(const char*, const char*, const addrinfo*, addrinfo**)>("getaddrinfo");
  const bool wants_a_number = hints != nullptr && (hints->ai_flags & AI_NUMERICHOST) != 0;
  if (host == nullptr || std::strcmp(host, unblock_checks::pretend_host) != 0 || wants_a_number) {
    return look_up(host, port, hints, first);
  }
  while (host_ports.empty()) ::pause();
  addrinfo** next = first;
  for (std::size_t i = 0; i < host_ports.size(); ++i) {
    const std::string number = "127.0.0." + std::to_string(i + 2);
    if (const int status = look_up(number.c_str(), port, hints, next); status != 0) return status;
    while (*next != nullptr) next = &(*next)->ai_next;
  }
  return 0;
}

extern "C" int connect(int fd, const sockaddr* address, socklen_t size) {
  sockaddr_in target{};
  if (address->sa_family == AF_INET) std::memcpy(&target, address, sizeof target);
  const std::uint32_t index = ntohl(target.sin_addr.s_addr) - (INADDR_LOOPBACK + 1);
  if (index < host_ports.size()) {
    target.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    target.sin_port = htons(host_ports[index]);
    address = reinterpret_cast<const sockaddr*>(&target);
  }
  return real<int(int, const sockaddr*, socklen_t)>("connect")(fd, address, size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
