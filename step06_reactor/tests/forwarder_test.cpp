// The reactor's worked example, from outside.
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <future>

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

TEST(Forwarder, DropsAPairThatIsIdleOrWhoseServerRefuses) {
  const rig::Server silent{rig::stay_silent};
  const rig::RefusingPort dead;
  for (const Forwarder& forwarder : {Forwarder{silent.port(), "0.05"}, Forwarder{dead.port()}}) {
    EXPECT_EQ(rig::Peer{forwarder.port}.read_to_end(), "");
    EXPECT_NO_THROW(rig::Peer{forwarder.port});  // It was the pair that ended, not the program.
  }
}

}  // namespace
