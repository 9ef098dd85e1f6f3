// The non-blocking socket, which steps 2 to 6 all have, on real connections.
#include "socket.hpp"

#include <gtest/gtest.h>

#include "net/error.hpp"
#include "net/listener.hpp"
#include "testing/server.hpp"

namespace {

net::Address at(std::uint16_t port) {
  return net::look_up({"127.0.0.1", port}).front();
}

Socket connected(net::Addresses addresses) {
  Socket socket{std::move(addresses)};
  EXPECT_TRUE(rig::eventually([&] { return socket.check_connected(); }));
  return socket;
}

struct SocketTest : testing::Test {
  std::string next_bytes() {
    std::optional<std::string> bytes;
    rig::eventually([&] { return (bytes = socket.receive_some()).has_value(); });
    return bytes.value();
  }

  net::Listener listener{{"127.0.0.1", 0}};
  rig::RefusingPort dead;
  Socket socket = connected({at(dead.port()), at(listener.port())});
  std::optional<rig::Peer> peer{net::Descriptor{::accept(listener.fd(), nullptr, nullptr)}};
};

TEST_F(SocketTest, TellsNothingYetFromSomeBytesFromTheEnd) {
  EXPECT_EQ(socket.receive_some(), std::nullopt);
  peer->send("!");
  EXPECT_EQ(next_bytes(), "!");
  peer.reset();
  EXPECT_EQ(next_bytes(), "");
}

TEST_F(SocketTest, AResetIsAnErrorAndNotTheEnd) {
  peer->reset();
  EXPECT_THROW(next_bytes(), net::Error);
}

TEST_F(SocketTest, WhenEveryAddressRefusesThatIsTheError) {
  EXPECT_THROW(connected({at(dead.port()), at(dead.port())}), net::Error);
}

TEST_F(SocketTest, SaysHowMuchAShortWriteTook) {
  const std::string bytes(64 << 20, 'x');
  std::size_t sent = socket.send_some(bytes);
  EXPECT_LT(sent, bytes.size());
  while (const std::size_t more = socket.send_some(bytes)) sent += more;
  ::shutdown(socket.fd(), SHUT_WR);
  EXPECT_EQ(peer->read_to_end().size(), sent);
}

TEST_F(SocketTest, SendingToAClosedPeerIsAnErrorAndNotASignal) {
  peer.reset();
  EXPECT_THROW(while (true) socket.send_some("x"), net::Error);
  EXPECT_THROW(socket.send_some("x"), net::Error);
}

}  // namespace
