// The reactor's worked example, from outside.
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <future>

#include "net/error.hpp"
#include "testing/course.hpp"
#include "testing/server.hpp"

using namespace std::chrono_literals;

namespace {

struct Forwarder {
  explicit Forwarder(std::uint16_t to, const std::string& idle_seconds = "3600")
      : program{{{programs / "forwarder", std::to_string(to), idle_seconds}, {}, 60s}} {}

  process::Child program;
  std::uint16_t port = static_cast<std::uint16_t>(std::stoi(program.read_line().value()));
};

TEST(Forwarder, PassesOnTheEndOfOneDirectionAndKeepsTheOtherOpen) {
  const rig::Server server{[](rig::Peer& peer) { peer.send("got " + peer.read_to_end()); }};
  const Forwarder forwarder{server.port()};
  const rig::Peer silent{forwarder.port};
  for (const std::string text : {"", "hello"}) {
    rig::Peer client{forwarder.port};
    client.send(text);
    ::shutdown(client.fd(), SHUT_WR);
    EXPECT_EQ(client.read_to_end(), "got " + text);
  }
}

TEST(Forwarder, HoldsTheSenderBackWhileTheReceiverIsNotReadingAndLosesNothing) {
  std::promise<void> may_read;
  const rig::Server server{[&](rig::Peer& peer) {
    may_read.get_future().wait();
    peer.send(std::to_string(peer.read_to_end().size()));
  }};
  const Forwarder forwarder{server.port()};
  rig::Peer client{forwarder.port};
  const std::string block(4096, 'x');
  constexpr std::size_t most = 256 << 20;  // Far more than the kernel's buffers hold.
  std::size_t sent = 0;
  ::fcntl(client.fd(), F_SETFL, O_NONBLOCK);  // macOS waits for room in spite of MSG_DONTWAIT.
  for (pollfd room{client.fd(), POLLOUT, 0}; sent < most && ::poll(&room, 1, 200) == 1;) {
    sent += std::max(0L, ::send(client.fd(), block.data(), block.size(), 0));
  }
  ::fcntl(client.fd(), F_SETFL, 0);
  EXPECT_LT(sent, most);
  may_read.set_value();
  ::shutdown(client.fd(), SHUT_WR);
  EXPECT_EQ(client.read_to_end(), std::to_string(sent));
}

// What arrives, and then whether that was followed by an end or by a reset.
std::string all_heard_by(const rig::Peer& peer) {
  std::string heard;
  char byte = 0;
  ssize_t count = 0;
  while ((count = ::recv(peer.fd(), &byte, 1, 0)) > 0) heard += byte;
  return heard + (count == 0 ? "[end]" : "[reset]");
}

TEST(Forwarder, ResetsAPairThatIsIdleOrWhoseServerRefuses) {
  const rig::Server silent{rig::stay_silent};
  const rig::RefusingPort dead;
  for (const Forwarder& forwarder : {Forwarder{silent.port(), "0.05"}, Forwarder{dead.port()}}) {
    for (int client = 0; client < 2; ++client) {  // It is the pair that ends, not the program.
      try {
        EXPECT_EQ(all_heard_by(rig::Peer{forwarder.port}), "[reset]");
      } catch (const net::Error& error) {  // The reset came before connect() had returned.
        EXPECT_THAT(error.what(), testing::HasSubstr("reset"));
      }
    }
  }
}

// Both ends of one forwarded connection.
struct Joined {
  net::Descriptor accept() const {
    pollfd caller{listener.fd(), POLLIN, 0};
    ::poll(&caller, 1, 20'000);
    return net::Descriptor{::accept(listener.fd(), nullptr, nullptr)};
  }

  net::Listener listener{{"127.0.0.1", 0}};
  Forwarder forwarder{listener.port()};
  rig::Peer client{forwarder.port};
  rig::Peer server{accept()};
};

TEST(Forwarder, PassesOnAResetFromEitherSideAfterWhatCameBeforeIt) {
  for (const bool is_from_server : {true, false}) {
    Joined joined;
    rig::Peer& sender = is_from_server ? joined.server : joined.client;
    const rig::Peer& receiver = is_from_server ? joined.client : joined.server;
    sender.send("half a");
    sender.reset();
    EXPECT_EQ(all_heard_by(receiver), "half a[reset]");
  }
}

TEST(Forwarder, DeliversAnEarlyRefusalOfAnUpload) {
  const rig::Server server{[](rig::Peer& peer) {
    peer.read_exactly(1);
    peer.send("too large");
  }};
  const Forwarder forwarder{server.port()};
  const std::string upload(32 << 20, 'x');
  for (int round = 0; round < 20; ++round) {
    rig::Peer client{forwarder.port};
    ASSERT_FALSE(client.send(upload));
    ASSERT_EQ(client.read_to_end(), "too large");
  }
}

// Each system puts off an acknowledgement for 40 ms or more, and a write that is held back waits
// for that in almost every round. So this is no test of speed.
TEST(Forwarder, DoesNotHoldBackTheSecondOfTwoWrites) {
  Joined joined;
  const int on = 1;
  for (const rig::Peer* peer : {&joined.client, &joined.server}) {
    ::setsockopt(peer->fd(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  }
  const auto is_held_back = [](rig::Peer& sender, rig::Peer& receiver) {
    const auto start = std::chrono::steady_clock::now();
    for (const char* piece : {"a", "b"}) {
      sender.send(piece);
      receiver.read_exactly(1);
    }
    return std::chrono::steady_clock::now() - start > 35ms;
  };
  int requests_held = 0;
  int replies_held = 0;
  for (int round = 0; round < 40; ++round) {
    requests_held += is_held_back(joined.client, joined.server);
    replies_held += is_held_back(joined.server, joined.client);
  }
  EXPECT_LT(requests_held, 20);
  EXPECT_LT(replies_held, 20);
}

}  // namespace
