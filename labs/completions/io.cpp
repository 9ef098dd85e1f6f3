// Each has the kernel make the whole call, so none is ever told "would block".
#include "io.hpp"

#include <poll.h>

#include <array>
#include <cerrno>

#include "background/lookup.hpp"
#include "net/error.hpp"

[[noreturn]] static void fail(std::string_view call, int result, Deadline deadline) {
  if (result == -ECANCELED) throw net::timeout_error(deadline.timeout);
  throw net::connection_error(call, -result);
}

Task<bool> readable(Ring& ring, int fd, std::optional<Operation::Moment> deadline) {
  const auto request = [&](Entry entry) { io_uring_prep_poll_add(entry, fd, POLLIN); };
  co_return co_await Operation{ring, request, deadline} != -ECANCELED;
}

// getaddrinfo is a library function, which the ring cannot run, so it still needs a helper thread.
Task<RingSocket> connect_to(Ring& ring, net::Server server, Deadline deadline) {
  background::Lookup lookup{server};
  while (!lookup.is_done()) {
    const bool is_in_time = co_await readable(ring, lookup.fd(), deadline.moment);
    if (!is_in_time) throw net::timeout_error(deadline.timeout);
  }
  co_return co_await connect_to(ring, lookup.take(), deadline);
}

Task<RingSocket> connect_to(Ring& ring, net::Addresses addresses, Deadline deadline) {
  int result = 0;
  for (const net::Address& address : addresses) {
    const auto open = [&](Entry entry) {
      io_uring_prep_socket(entry, address.family(), SOCK_STREAM, 0, 0);
    };
    result = co_await Operation{ring, open};
    if (result < 0) continue;
    RingSocket socket{ring, result};
    const auto connect = [&](Entry entry) {
      io_uring_prep_connect(entry, socket.fd(), address.get(), address.size);
    };
    result = co_await Operation{ring, connect, deadline.moment};
    if (result == 0) co_return std::move(socket);
    if (result == -ECANCELED) break;
  }
  fail("connect", result, deadline);
}

Task<> send_all(Ring& ring, RingSocket& socket, std::string bytes, Deadline deadline) {
  const auto request = [&](Entry entry) {
    io_uring_prep_send(entry, socket.fd(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  };
  while (!bytes.empty()) {
    const int count = co_await Operation{ring, request, deadline.moment};
    if (count < 0) fail("send", count, deadline);
    bytes.erase(0, count);
  }
}

Task<std::string> receive_some(Ring& ring, RingSocket& socket, Deadline deadline) {
  // The linked timeout cancels only a receive that has to wait. If the server is so fast that none
  // ever does, only this check enforces the deadline.
  if (std::chrono::steady_clock::now() >= deadline.moment) fail("recv", -ECANCELED, deadline);
  std::array<char, 16384> buffer;  // Lent to the kernel until the co_await ends.
  const auto request = [&](Entry entry) {
    io_uring_prep_recv(entry, socket.fd(), buffer.data(), buffer.size(), 0);
  };
  const int count = co_await Operation{ring, request, deadline.moment};
  if (count < 0) fail("recv", count, deadline);
  co_return std::string(buffer.data(), count);
}
