// getaddrinfo(), with its results copied and its failures thrown.
#include "net/address.hpp"

#include <fcntl.h>
#include <netdb.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "net/descriptor.hpp"
#include "net/error.hpp"

namespace net {
namespace {

// Returns getaddrinfo's status, and on success fills `addresses`.
int resolve(const Server& server, int flags, Addresses& addresses) {
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  hints.ai_flags = flags | AI_NUMERICSERV;
  addrinfo* first = nullptr;
  const std::string port = std::to_string(server.port);
  const int status = ::getaddrinfo(server.host.c_str(), port.c_str(), &hints, &first);
  if (status != 0) return status;

  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner{first, ::freeaddrinfo};
  for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
    Address& address = addresses.emplace_back();
    std::memcpy(&address.storage, entry->ai_addr, entry->ai_addrlen);
    address.size = entry->ai_addrlen;
  }
  return 0;
}

}  // namespace

Addresses look_up(const Server& server, std::source_location caller) {
  if (auto numeric = numeric_address(server)) return std::move(*numeric);

  Addresses addresses;
  int status = 0;
  block_on([&] { status = resolve(server, 0, addresses); }, caller);
  if (status == 0) return addresses;

  // With no descriptor to read /etc/hosts by, getaddrinfo claims that the name does not exist.
  const Descriptor spare{::open("/dev/null", O_RDONLY | O_CLOEXEC)};
  if (!spare.is_open() && (errno == EMFILE || errno == ENFILE)) {
    throw connection_error("getaddrinfo", errno);
  }
  throw Error{ErrorKind::lookup, server.host + ": " + ::gai_strerror(status)};
}

std::optional<Addresses> numeric_address(const Server& server) {
  Addresses addresses;
  if (resolve(server, AI_NUMERICHOST, addresses) != 0) return std::nullopt;
  return addresses;
}

}  // namespace net
