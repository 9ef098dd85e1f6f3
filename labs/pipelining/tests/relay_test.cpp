// The relay, between a blocking client and a blocking server.
#include "pipelining/relay.hpp"

#include <gtest/gtest.h>

#include "testing/server.hpp"

using namespace std::chrono_literals;

namespace {

void through_relay(std::uint16_t port, const std::function<void(rig::Peer&)>& talk) {
  Reactor reactor;
  const auto be_the_client = [&](std::uint16_t relay_port) {
    return run_blocking({reactor}, [&talk, relay_port] {
      rig::Peer peer{relay_port};
      talk(peer);
    });
  };
  run_task(reactor, with_relay({reactor}, {"127.0.0.1", port}, 20ms, be_the_client));
}

TEST(Relay, NoReplyComesBeforeTheHandshakeAndARoundTrip) {
  const rig::Server server{[](rig::Peer& peer) { peer.send(peer.read_exactly(4)); }};
  const Clock::time_point start = Clock::now();
  through_relay(server.port(), [&](rig::Peer& peer) {
    peer.send("echo");
    EXPECT_EQ(peer.read_to_end(), "echo");
    EXPECT_GE(Clock::now() - start, 40ms);
  });
}

TEST(Relay, CarriesMegabytesAndPassesOnAHalfClose) {
  std::string bytes;
  while (bytes.size() < 5'000'000) bytes += std::to_string(bytes.size());
  const rig::Server server{[](rig::Peer& peer) { peer.send(peer.read_to_end()); }};
  through_relay(server.port(), [&](rig::Peer& peer) {
    peer.send(bytes);
    ::shutdown(peer.fd(), SHUT_WR);
    EXPECT_TRUE(peer.read_to_end() == bytes);
  });
}

TEST(Relay, ClosesIfTheServerRefuses) {
  const rig::RefusingPort dead;
  through_relay(dead.port(), [](rig::Peer& peer) { EXPECT_EQ(peer.read_to_end(), ""); });
}

}  // namespace
