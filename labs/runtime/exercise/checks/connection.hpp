// The answer's socket on a pretend connection, and the peer at its other end.
#pragma once

#include <cerrno>

#include "scene.hpp"

namespace unblock_checks {

struct Connection {
  explicit Connection(Scene& scene, const std::string& name = "Ann")
      : Connection{scene.reactor, scene.kernel.connection(name)} {}

  Peer& peer;
  AsyncSocket socket;

 private:
  Connection(Reactor& reactor, Kernel::Connection made)
      : peer{made.peer}, socket{reactor, std::move(made.descriptor)} {}
};

// Reads to the end, and adds each piece to `bytes`.
inline Task<> read_into(Context context, AsyncSocket& socket, std::string& bytes) {
  while (true) {
    const Item piece = co_await socket.read(context);
    if (piece.text.empty()) co_return;
    bytes += piece.text;
  }
}

// Sends back what it reads.
inline Task<> echo(Context context, AsyncSocket& socket) {
  while (true) {
    const Item piece = co_await socket.read(context);
    if (piece.text.empty()) co_return;
    co_await socket.write_all(context, piece.text);
  }
}

// Accepts one client, and echoes for it.
inline Task<> echo_for_one(Scene& scene, Context context, net::Descriptor listening) {
  AsyncSocket listener{scene.reactor, std::move(listening)};
  Item client = co_await listener.accept(context);
  AsyncSocket socket{scene.reactor, std::move(client.descriptor)};
  co_await echo(context, socket);
}

// A client for that, who makes it wait in each of the ways that it can.
inline void send_a_slow_client(Kernel& kernel) {
  kernel.fail_accepts(EMFILE);
  Peer& peer = kernel.connect("Ann");
  peer.room = 3;
  kernel.after(5ms, [&] { kernel.fail_accepts(0); });
  kernel.after(1100ms, [&] { peer.send("hello"); });
  kernel.after(1120ms, [&] { peer.finish(); });
}

}  // namespace unblock_checks
