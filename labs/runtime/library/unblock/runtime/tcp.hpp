// Listening, and connecting.
#pragma once

#include "async_socket.hpp"
#include "net/listener.hpp"
#include "thread_pool.hpp"

namespace unblock {

// A socket to accept from. For port 0, use a net::Listener, which says what port it was given.
inline net::Descriptor listen_tcp(const std::string& host, std::uint16_t port) {
  return net::Listener{{host, port}}.release();
}

// Throws if it has failed. Reading SO_ERROR clears it, so that is read once, and first.
inline bool is_connected(int fd) {
  int error = 0;
  socklen_t size = sizeof error;
  ::getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size);
  if (error != 0) throw net::connection_error("connect", error);
  sockaddr peer{};
  size = sizeof peer;
  return ::getpeername(fd, &peer, &size) == 0;
}

inline Task<net::Descriptor> connect_tcp(Context context, net::Address address) {
  context.throw_if_stopped();
  net::Descriptor fresh{::socket(address.family(), SOCK_STREAM, 0)};
  if (!fresh.is_open()) throw net::connection_error("connect", errno);
  prepare_connection(fresh.get());
  AsyncSocket socket{context.reactor, std::move(fresh)};
  if (::connect(socket.fd(), address.get(), address.size) != 0 && errno != EINPROGRESS) {
    throw net::connection_error("connect", errno);
  }
  do {
    co_await socket.writable(context);
  } while (!is_connected(socket.fd()));
  co_return socket.release();
}

// Goes on to the next address only when one has failed. There must be at least one.
inline Task<net::Descriptor> connect_tcp(Context context, net::Addresses addresses) {
  for (std::size_t i = 0;; ++i) {
    try {
      co_return co_await connect_tcp(context, addresses.at(i));
    } catch (const net::Error&) {
      if (i + 1 == addresses.size()) throw;
    }
  }
}

// A name is looked up with run_blocking, so a stop request waits for the name server.
inline Task<net::Descriptor> connect_tcp(Context context, std::string host, std::uint16_t port) {
  const net::Server server{std::move(host), port};
  std::optional<net::Addresses> addresses = net::numeric_address(server);
  if (!addresses) addresses = co_await run_blocking(context, [&] { return net::look_up(server); });
  co_return co_await connect_tcp(context, *addresses);
}

}  // namespace unblock
