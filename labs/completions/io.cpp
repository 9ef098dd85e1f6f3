// Each has the kernel make the whole call, so none is ever told "would block".
#include "io.hpp"

#include <array>
#include <cerrno>

#include "net/error.hpp"
#include "trace/trace.hpp"

static const trace::GoBetween io_go_between;

// Passes a stop request on to the kernel, and then believes only the completion.
template <class Prepare>
static Task<int> perform(Context context, Ring& ring, Prepare prepare) {
  context.throw_if_stopped();
  Operation operation{ring, prepare};
  const StopCallback on_stop{context.stop, [&] { operation.cancel(); }};
  const int result = co_await operation;
  if (result == -ECANCELED) context.throw_if_stopped();
  co_return result;
}

Task<RingSocket> connect_to(Context context, Ring& ring, net::Addresses addresses) {
  int result = 0;
  for (const net::Address& address : addresses) {
    const auto open = [&](Entry entry) {
      io_uring_prep_socket(entry, address.family(), SOCK_STREAM, 0, 0);
    };
    result = co_await perform(context, ring, open);
    if (result < 0) continue;
    RingSocket socket{ring, result};
    const auto connect = [&](Entry entry) {
      io_uring_prep_connect(entry, socket.fd(), address.get(), address.size);
    };
    result = co_await perform(context, ring, connect);
    if (result == 0) co_return std::move(socket);
  }
  throw net::connection_error("connect", -result);
}

Task<> send_all(Context context, Ring& ring, RingSocket& socket, std::string bytes) {
  const auto request = [&](Entry entry) {
    io_uring_prep_send(entry, socket.fd(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  };
  while (!bytes.empty()) {
    const int count = co_await perform(context, ring, request);
    if (count < 0) throw net::connection_error("send", -count);
    bytes.erase(0, count);
  }
}

Task<std::string> receive_some(Context context, Ring& ring, RingSocket& socket) {
  std::array<char, 16384> buffer;  // Lent to the kernel until the co_await ends.
  const auto request = [&](Entry entry) {
    io_uring_prep_recv(entry, socket.fd(), buffer.data(), buffer.size(), 0);
  };
  const int count = co_await perform(context, ring, request);
  if (count < 0) throw net::connection_error("recv", -count);
  co_return std::string(buffer.data(), count);
}
