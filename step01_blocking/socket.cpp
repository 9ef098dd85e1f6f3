// The system calls behind a Socket.
#include "socket.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "net/error.hpp"
#include "trace/trace.hpp"

Socket::Socket(const net::Addresses& addresses) {
  int error = 0;
  for (const net::Address& address : addresses) {
    descriptor_ = net::Descriptor{::socket(address.family(), SOCK_STREAM, 0)};
    const trace::Asleep asleep{"connect"};
    if (fd() >= 0 && ::connect(fd(), address.get(), address.size) == 0) return;
    error = errno;
  }
  throw net::connection_error("connect", error);
}

void Socket::send_all(std::string_view bytes) {
  while (!bytes.empty()) {
    // Without MSG_NOSIGNAL, a server that has gone away would end this process with SIGPIPE.
    const ssize_t count = ::send(fd(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0) throw net::connection_error("send", errno);
    bytes.remove_prefix(count);
  }
}

std::string Socket::receive_some() {
  std::array<char, 65536> buffer;
  const trace::Asleep asleep{"recv"};
  const ssize_t count = ::recv(fd(), buffer.data(), buffer.size(), 0);
  if (count >= 0) return std::string(buffer.data(), count);
  throw net::connection_error("recv", errno);
}
