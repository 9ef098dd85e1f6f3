// An echo server and its client, over real TCP, on one thread. The client sends far more than the
// kernel will hold, so it has to read while it writes.
#pragma once

#include <sys/socket.h>

#include "net/listener.hpp"
#include "say.hpp"

namespace unblock_demo {

constexpr std::size_t total = 50'000'000;

inline Task<> serve(Context context, net::Descriptor listening) {
  AsyncSocket listener{context.reactor, std::move(listening)};
  AsyncSocket client{context.reactor, co_await listener.accept(context)};
  say("server: a client has connected");
  while (true) {
    const std::string bytes = co_await client.read(context);
    if (bytes.empty()) break;
    co_await client.write_all(context, bytes);
  }
  say("server: it has gone");
}

inline Task<> send_lots(Context context, AsyncSocket& socket) {
  const std::string megabyte(1'000'000, 'x');
  for (std::size_t sent = 0; sent < total; sent += megabyte.size()) {
    co_await socket.write_all(context, megabyte);
  }
  say("client: all is sent");
}

inline Task<> talk(Context context, net::Descriptor connected) {
  AsyncSocket socket{context.reactor, std::move(connected)};
  Task<> writer = send_lots(context, socket);
  writer.start();
  int reads = 0;
  for (std::size_t echoed = 0; echoed < total; ++reads) {
    const std::string bytes = co_await socket.read(context);
    if (bytes.empty()) throw std::runtime_error{"the server has hung up"};
    echoed += bytes.size();
  }
  say("client: ", total / 1'000'000, " MB have come back, in ", reads, " reads");
  co_await writer;
}

// On loopback, the kernel completes a connection at once.
inline net::Descriptor connect_to(const net::Descriptor& listening) {
  sockaddr_storage storage{};
  auto* const address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  ::getsockname(listening.get(), address, &size);
  net::Descriptor connected{::socket(address->sa_family, SOCK_STREAM, 0)};
  if (::connect(connected.get(), address, size) != 0) throw net::connection_error("connect", errno);
  return connected;
}

inline Task<> everything(Context context) {
  const net::Listener listener{{"127.0.0.1", 0}};
  net::Descriptor listening{::dup(listener.fd())};
  Task<> client = talk(context, connect_to(listening));
  Task<> server = serve(context, std::move(listening));
  server.start();
  co_await std::move(client);
  co_await server;
}

}  // namespace unblock_demo

int main() {
  Reactor reactor;
  run_task(reactor, unblock_demo::everything(Context{reactor}));
}
