// Sockets, pipes and signals.
#include <sys/resource.h>

#include "shared/on_a_loop.hpp"
#include "testing/server.hpp"

namespace {

using Sockets = OnALoop;

// Each end sends more than the kernel holds, and so can finish only if it reads meanwhile.
TEST_F(Sockets, AReaderAndAWriterShareOne) {
  std::string sent;
  while (sent.size() < 2'000'000) sent += std::to_string(sent.size());
  const auto talk = [&](Context context, net::Descriptor end) -> Task<> {
    AsyncSocket socket{reactor, std::move(end)};
    std::string heard;
    co_await with_scope(context, [&](Scope& scope) -> Task<> {
      scope.start([&](const Context& child) { return socket.write_all(child, sent); });
      while (heard.size() < sent.size()) heard += co_await socket.read(scope.context());
    });
    log += heard == sent ? "same " : "different ";
  };
  auto ends = connected_pair();
  run_scope([&](Scope& scope) -> Task<> {
    for (net::Descriptor& end : ends) {
      scope.start([&](const Context& context) { return talk(context, std::move(end)); });
    }
    co_return;
  });
  EXPECT_EQ(log, "same same ");
}

TEST_F(Sockets, ASecondReaderIsAnErrorAndAStoppedOneTakesNoBytes) {
  auto ends = connected_pair();
  AsyncSocket socket{reactor, std::move(ends[0])};
  Task<std::string> first = socket.read(root.context());
  first.start();
  EXPECT_THROW(run_task(reactor, socket.read(unstoppable)), std::logic_error);
  ::send(ends[1].get(), "x", 1, 0);
  root.request_stop();
  reactor.run();  // It ends, so a watch with nobody behind it does not spin.
  EXPECT_THROW(first.result(), Stopped);
  EXPECT_EQ(run_task(reactor, socket.read(unstoppable)), "x");
  ends[1].close();
  EXPECT_EQ(run_task(reactor, socket.read(unstoppable)), "");
  EXPECT_THROW(run_task(reactor, socket.write_all(unstoppable, "x")), net::Error);
}

TEST_F(Sockets, AcceptWaitsForADescriptorToBeFree) {
  const net::Listener listening{{"127.0.0.1", 0}};
  AsyncSocket listener{reactor, net::Descriptor{::dup(listening.fd())}};
  const rig::Peer client{listening.port()};
  rlimit usual{};
  ::getrlimit(RLIMIT_NOFILE, &usual);
  const int lowest_free = net::Descriptor{::dup(listening.fd())}.get();
  const rlimit none_left{static_cast<rlim_t>(lowest_free), usual.rlim_max};
  ::setrlimit(RLIMIT_NOFILE, &none_left);
  reactor.after(20ms, [&] {
    ::setrlimit(RLIMIT_NOFILE, &usual);
    log += "freed";
  });
  EXPECT_TRUE(run_task(reactor, listener.accept(unstoppable)).is_open());
  EXPECT_EQ(log, "freed");
}

TEST_F(Sockets, ASecondWriterIsAnErrorEvenIfThereIsRoomForIt) {
  auto ends = connected_pair();
  AsyncSocket socket{reactor, std::move(ends[0])};
  const auto first = started(socket.write_all(unstoppable, std::string(2'000'000, 'a')));
  std::array<char, 65536> bytes;
  while (::recv(ends[1].get(), bytes.data(), bytes.size(), MSG_DONTWAIT) > 0) continue;
  EXPECT_THROW(started(socket.write_all(unstoppable, "b"))->result(), std::logic_error);
  EXPECT_LT(::recv(ends[1].get(), bytes.data(), bytes.size(), MSG_DONTWAIT), 0);
}

TEST_F(Sockets, AReaderIsToldWhenItsSocketIsClosedOrDestroyed) {
  for (const bool is_destroyed : {false, true}) {
    auto ends = connected_pair();
    std::optional<AsyncSocket> socket{std::in_place, reactor, std::move(ends[0])};
    auto reader = started(socket->read(unstoppable));
    socket->close();
    if (is_destroyed) socket.reset();
    reactor.run();
    EXPECT_THROW(reader->result(), net::Error);
  }
}

bool has_no_delay(int fd) {
  int value = 0;
  socklen_t size = sizeof value;
  ::getsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &value, &size);
  return value != 0;
}

TEST_F(Sockets, BothEndsOfAConnectionHaveNoDelayAndCanReadIntoABuffer) {
  const std::uint16_t port = net::Listener{{"127.0.0.1", 0}}.port();
  EXPECT_THROW(run(connect_tcp(unstoppable, "127.0.0.1", port)), net::Error);
  AsyncSocket listener{reactor, listen_tcp("127.0.0.1", port)};
  AsyncSocket client{reactor, run(connect_tcp(unstoppable, "127.0.0.1", port))};
  AsyncSocket server{reactor, run(listener.accept(unstoppable))};
  EXPECT_TRUE(has_no_delay(client.fd()) && has_no_delay(server.fd()));
  run(client.write_all(unstoppable, "abc"));
  std::string buffer = "..";
  EXPECT_EQ(run(server.read(unstoppable, buffer)), 2U);
  EXPECT_EQ(buffer + run(server.read(unstoppable)), "abc");
}

TEST_F(Sockets, InputReadsAPipeAndLeavesItBlocking) {
  net::Pipe pipe;
  Input input{reactor, pipe.reader.get()};
  reactor.after(1ms, [&] { pipe.signal(); });
  EXPECT_EQ(run(input.read(unstoppable)), "!");
  pipe.writer.close();
  EXPECT_EQ(run(input.read(unstoppable)), "");
  EXPECT_EQ(::fcntl(pipe.reader.get(), F_GETFL) & O_NONBLOCK, 0);
}

TEST(Input, ReadsARegularFileOnTheBestPoller) {
  Reactor reactor{best_poller()};
  const net::Descriptor file{::open(UNBLOCK_ROOT "/CMakeLists.txt", O_RDONLY)};
  Input input{reactor, file.get()};
  EXPECT_THAT(run_task(reactor, input.read({reactor})), testing::HasSubstr("project("));
}

TEST_F(Sockets, ASignalIsCaughtOnlyDuringItsOneWait) {
  auto wait = started(wait_for_signal(unstoppable, SIGUSR1, SIGUSR2));
  EXPECT_THROW(started(wait_for_signal(unstoppable, SIGUSR2))->result(), std::logic_error);
  std::raise(SIGUSR2);
  reactor.run();
  EXPECT_EQ(wait->result(), SIGUSR2);
  EXPECT_EQ(std::signal(SIGUSR2, SIG_DFL), SIG_DFL);
}

}  // namespace
