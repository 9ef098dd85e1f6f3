// socket(), bind() and listen().
#include "net/listener.hpp"

#include <fcntl.h>
#include <netinet/in.h>

#include <cerrno>

#include "net/error.hpp"

namespace net {

Listener::Listener(const Server& where) {
  // With the customary backlog of 128, a burst of connections is dropped and tried a second later.
  constexpr int backlog = 16384;
  const int yes = 1;
  Address address = look_up(where).front();
  auto* raw = reinterpret_cast<sockaddr*>(&address.storage);
  descriptor_ = Descriptor{::socket(address.family(), SOCK_STREAM, 0)};
  if (fd() < 0 || ::fcntl(fd(), F_SETFD, FD_CLOEXEC) != 0 ||
      ::setsockopt(fd(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
      ::bind(fd(), raw, address.size) != 0 || ::listen(fd(), backlog) != 0 ||
      ::getsockname(fd(), raw, &address.size) != 0) {
    const int error = errno;
    throw connection_error("listen on " + where.host + ":" + std::to_string(where.port), error);
  }
  // The port is in the same place for IPv6.
  port_ = ntohs(reinterpret_cast<const sockaddr_in*>(raw)->sin_port);
}

}  // namespace net
