// The exercise "chat" shares its checks with the runtime's chat server. This is what is its own.
#include "exercise/check.hpp"

#include <sys/socket.h>

#include <system_error>

#include "chat/simulate.hpp"
#include "net/listener.hpp"
#include "task.hpp"

using namespace std::chrono_literals;

namespace unblock_checks {

constexpr ChatServer chat_server{.accepting = 1,
                                 .relaying = 2,
                                 .limiting = 3,
                                 .last_stage = "chat.3",
                                 .greeting = greeting,
                                 .usual_limits = {max_line, max_unsent, max_silence},
                                 .crowd_limits = {max_line, max_unsent, max_silence},
                                 .line_leeway = 1,
                                 .wakeups_a_second = 200,
                                 .expects_false_alarms = false,
                                 .can_run_again = false,
                                 .seeds = "1-50"};

static void expect_a_listener(Kernel& kernel, std::uint16_t port) {
  const std::vector<int> sockets = kernel.open_sockets();
  expect(!sockets.empty(),
         "start_chat has returned, and has no socket of the family AF_INET open.");
  const Kernel::Socket& listener = kernel.socket("getsockname", sockets.front());
  const sockaddr_in& address = listener.address;
  expect(address.sin_addr.s_addr == htonl(INADDR_LOOPBACK), "It is not bound to 127.0.0.1.");
  expect(ntohs(address.sin_port) == port,
         "It returned " + std::to_string(port) + ", but its port is " +
             std::to_string(ntohs(address.sin_port)) + ". Ask getsockname(), and use ntohs().");
  expect(listener.listens, "The socket is bound, but listen() has not been called.");
}

// The server has no end, so its memory is not searched for leaks.
void run_chat_server(Kernel& kernel, const Limits&, const OnServerEnd&) {
  Reactor reactor;
  bool has_returned = false;
  reactor.next_tick([&] { expect(has_returned, "It ran the reactor. Leave that to main."); });
  expect_a_listener(kernel, start_chat(reactor, 0));
  has_returned = true;
  kernel.add_scripted(stop_descriptor);
  reactor.watch(stop_descriptor, Interest::read, [] { check::pass(); });
  reactor.run();
  check::fail("It has stopped the reactor.");
}

STAGE_CHECK(1, ListensOnLoopbackAndReturnsItsPort) {
  simulate({});
}

STAGE_CHECK(1, ThrowsIfThePortIsTaken) {
  const net::Listener other{{"127.0.0.1", 0}};
  Reactor reactor;
  try {
    start_chat(reactor, other.port());
  } catch (const std::system_error&) {
    check::pass();
  }
  check::fail("It was given a port that is in use, and returned. Does it bind to htons(port)?");
}

// A server with callbacks has one buffer for a client, so there is no doubt about what to count.
STAGE_CHECK(3, DropsASlowClientNeitherSoonerNorLaterThanMax_unsent) {
  Kernel kernel{Narration::none};
  check::tell("Bob stops reading, and Ann sends line after line");
  Peer& speaker = kernel.connect("Ann");
  Peer& slow = kernel.connect("Bob");
  slow.stall();
  std::size_t due = greeting.size();
  const Callback speak = [&] {
    const std::size_t waiting = due - slow.bytes_sent_by_answer();
    const std::string amount = std::to_string(waiting) + " bytes waiting, and max_unsent is " +
                               std::to_string(max_unsent) + '.';
    if (slow.is_closed_by_answer()) {
      expect(waiting > max_unsent, "Bob was dropped with " + amount);
      check::pass();
    }
    expect(waiting < max_unsent + 8 * max_line, "Bob is still connected, with " + amount);
    speaker.send(std::string(3999, 'a') + '\n');
    due += 4000;
    kernel.after(1s, speak);
  };
  kernel.after(1s, speak);
  run_chat_server(kernel, {}, nullptr);
}

}  // namespace unblock_checks
