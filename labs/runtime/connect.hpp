// Step 1's connect, as a task. It throws net::Error, or Stopped.
// Include it after a runtime, yours or ours: it uses one, and includes none.
#pragma once

#include <sys/socket.h>

#include <cerrno>

#include "runtime/lookup.hpp"

inline bool has_connected(int fd) {
  int error = 0;
  socklen_t size = sizeof error;
  ::getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size);
  if (error != 0) throw net::connection_error("connect", error);
  sockaddr peer{};
  size = sizeof peer;
  return ::getpeername(fd, &peer, &size) == 0;
}

inline Task<net::Descriptor> connect_to(Context context, net::Address address) {
  context.throw_if_stopped();
  net::Descriptor fresh{::socket(address.family(), SOCK_STREAM, 0)};
  if (!fresh.is_open()) throw net::connection_error("connect", errno);
  AsyncSocket socket{context.reactor, std::move(fresh)};
  if (::connect(socket.fd(), address.get(), address.size) != 0 && errno != EINPROGRESS) {
    throw net::connection_error("connect", errno);
  }
  do {
    co_await socket.writable(context);
  } while (!has_connected(socket.fd()));
  co_return socket.release();
}

// Goes on to the next address only when one has failed.
inline Task<net::Descriptor> connect_in_turn(Context context, net::Addresses addresses) {
  for (std::size_t i = 0;; ++i) {
    try {
      co_return co_await connect_to(context, addresses.at(i));
    } catch (const net::Error&) {
      if (i + 1 == addresses.size()) throw;
    }
  }
}
