// The blocking socket, on real connections.
#include "socket.hpp"

#include <gtest/gtest.h>

#include "net/error.hpp"
#include "testing/server.hpp"

static net::Address at(std::uint16_t port) {
  return net::look_up({"127.0.0.1", port}).front();
}

TEST(Socket, TriesTheNextAddressWhenOneRefuses) {
  const rig::RefusingPort dead;
  const rig::Server server{[](rig::Peer& peer) { peer.send("!"); }};
  Socket socket{{at(dead.port()), at(server.port())}};
  EXPECT_EQ(socket.receive_some(), "!");
  EXPECT_EQ(socket.receive_some(), "");
  EXPECT_THROW(Socket{{at(dead.port())}}, net::Error);
}

TEST(Socket, SendsEverythingDespiteShortWrites) {
  const std::string bytes(1 << 20, 'x');
  const rig::Server server{[&](rig::Peer& peer) {
    for (int i = 0; i < 15; ++i) {
      peer.read_exactly(bytes.size() / 16);
      std::this_thread::sleep_for(std::chrono::milliseconds{40});
    }
    peer.send(peer.read_to_end().size() == bytes.size() / 16 ? "y" : "n");
  }};
  Socket socket{{at(server.port())}};
  // A blocking send() stops short only when it is interrupted, or times out like this.
  const timeval patience{0, 300'000};
  const int room = 65536;
  ::setsockopt(socket.fd(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  ::setsockopt(socket.fd(), SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
  socket.send_all(bytes);
  ::shutdown(socket.fd(), SHUT_WR);
  EXPECT_EQ(socket.receive_some(), "y");
}

TEST(Socket, SendingToAClosedPeerIsAnErrorAndNotASignal) {
  const rig::Server server{[](rig::Peer&) {}};
  Socket socket{{at(server.port())}};
  ASSERT_EQ(socket.receive_some(), "");
  EXPECT_THROW(while (true) socket.send_all("x"), net::Error);
  EXPECT_THROW(socket.send_all("x"), net::Error);
}
