// Sockets, pipes and signals.
#include <list>

#include "shared/on_a_loop.hpp"

namespace {

using Sockets = OnALoop;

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

TEST_F(Sockets, ACrowdThatIsReadyIsServedInOneTurnThoughWorkIsLeftOver) {
  std::list<AsyncSocket> sockets;
  std::list<Task<std::string>> readers;
  for (int i = 0; i < 100; ++i) {
    for (net::Descriptor& end : connected_pair()) {
      ::send(end.get(), "x", 1, 0);
      readers.push_back(sockets.emplace_back(reactor, std::move(end)).read(unstoppable));
      readers.back().start();
    }
  }
  run_task(reactor, yield(unstoppable));
  EXPECT_TRUE(std::ranges::all_of(readers, &Task<std::string>::is_done));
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
