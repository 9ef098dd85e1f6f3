// The sockets are real. Their buffers are made small, and each send() is cut short.
#include "checks/room.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <exception>
#include <utility>

#include "checks/system_calls.hpp"
#include "task.hpp"

using namespace std::chrono_literals;

static void set_option(int fd, int level, int name, int value) {
  ::setsockopt(fd, level, name, &value, sizeof value);
}

// All zeros, unless it is an IPv4 socket.
static sockaddr_in address_of(int fd) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  ::getsockname(fd, reinterpret_cast<sockaddr*>(&address), &size);
  return address.sin_family == AF_INET ? address : sockaddr_in{};
}

std::string long_lines(int count) {
  std::string text;
  for (int number = 0, line = 1; line <= count; ++line) {
    while (std::ssize(text) < 4000L * line - 10) text += std::to_string(++number) + ' ';
    text.resize(4000L * line - 1, '.');
    text += '\n';
  }
  return text;
}

Room::Room(int buffer_size) : buffer_size_{buffer_size} {
  check::allow_cpu(4s);
  check::allow(20s);  // Real sockets are slow on a busy machine.
  still_.before_polling = [buffer_size](int fd) {
    expect_non_blocking(fd);
    set_option(fd, SOL_SOCKET, SO_SNDBUF, buffer_size);
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
  };
  bool has_returned = false;
  still_.reactor.next_tick(
      [&] { expect(has_returned, "It ran the reactor. Leave that to main."); });
  port_ = start_chat(still_.reactor, 0);
  has_returned = true;
  still_.reactor.next_tick([this] { still_.reactor.stop(); });
  still_.settle();
  expect(still_.watched.size() == 1, "The reactor should be watching one socket, the listener.");
  const sockaddr_in address = address_of(*still_.watched.begin());
  expect(address.sin_addr.s_addr == htonl(INADDR_LOOPBACK), "It is not bound to 127.0.0.1.");
  expect(ntohs(address.sin_port) == port_,
         "It returned " + std::to_string(port_) + ", but its port is " +
             std::to_string(ntohs(address.sin_port)) + ". Ask getsockname(), and use ntohs().");
  int listens = 0;
  socklen_t size = sizeof listens;
  const bool can_tell =
      ::getsockopt(*still_.watched.begin(), SOL_SOCKET, SO_ACCEPTCONN, &listens, &size) == 0;
  expect(!can_tell || listens != 0, "The socket is bound, but listen() has not been called.");
  still_.settle();
}

Room::~Room() {
  if (std::uncaught_exceptions() == 0) check::pass();
}

Visitor& Room::connect(const std::string& name) {
  check::tell(name + " connects");
  Visitor& visitor =
      visitors_.emplace_back(Visitor{name, net::Descriptor{::socket(AF_INET, SOCK_STREAM, 0)}});
  const int fd = visitor.socket.get();
  set_option(fd, SOL_SOCKET, SO_RCVBUF, 2 * buffer_size_);
  set_option(fd, IPPROTO_TCP, TCP_MAXSEG, 1400);  // As on a real network.
  set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port_);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  expect(::connect(fd, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0,
         "The connection was refused. Has it called listen()?");
  ::fcntl(fd, F_SETFL, O_NONBLOCK);
  return visitor;
}

Visitor& Room::join(const std::string& name) {
  Visitor& visitor = connect(name);
  expect_to_hear(visitor, greeting);
  return visitor;
}

void Room::say(Visitor& visitor, std::string_view bytes) {
  if (bytes.size() < 40) {
    std::string shown;
    for (const char byte : bytes)
      shown += byte == '\n' ? "\\n" : byte == 0 ? "\\0" : byte == '\r' ? "\\r" : std::string{byte};
    check::tell(visitor.name + " sends \"" + shown + '"');
  }
  const bool was_taken = run_until([&] {
    const ssize_t count =
        ::sendto(visitor.socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL, nullptr, 0);
    if (count > 0) bytes.remove_prefix(count);
    return bytes.empty() || visitor.was_dropped;
  });
  expect(was_taken, "The server has stopped reading what " + visitor.name + " sends.");
}

void Room::leave(Visitor& visitor, bool resets) {
  check::tell(visitor.name + (resets ? " resets the connection" : " closes the connection"));
  const linger none{1, 0};
  if (resets) ::setsockopt(visitor.socket.get(), SOL_SOCKET, SO_LINGER, &none, sizeof none);
  visitor.socket.close();
}

void Room::let_pass(Clock::duration time) {
  if (time >= 1s) check::tell(std::to_string(time / 1s) + " s pass");
  still_.settle();
  still_.settle(time);
}

void Room::expect_to_hear(Visitor& visitor, std::string_view bytes) {
  run_until([&] {
    return visitor.heard.size() >= bytes.size() || !bytes.starts_with(visitor.heard) ||
           visitor.was_dropped;
  });
  const std::string heard = std::exchange(visitor.heard, "");
  if (heard == bytes) return;
  expect(!visitor.was_dropped, visitor.name + " was dropped, for no good reason.");
  // Of a long text, only the place at which it goes wrong.
  const std::size_t same =
      std::mismatch(heard.begin(), heard.end(), bytes.begin(), bytes.end()).first - heard.begin();
  const std::size_t from = same < 40 ? 0 : same - 10;
  expect_same("What " + visitor.name + " received" +
                  (from == 0 ? "" : ", from byte " + std::to_string(from)),
              heard.substr(from, 60), std::string{bytes.substr(from, 60)});
}

void Room::expect_dropped(Visitor& visitor, const std::string& reason) {
  visitor.reads = true;
  expect(run_until([&] { return visitor.was_dropped; }),
         visitor.name + " is still connected, though " + reason + ".");
}

int Room::count_sockets() const {
  int found = -1;  // The listener has that port too.
  for (int fd = 0; fd < 256; ++fd) found += ntohs(address_of(fd).sin_port) == port_ ? 1 : 0;
  return found;
}

void Room::expect_sockets(int count) {
  run_until([&] { return count_sockets() == count; });
  const int found = count_sockets();
  expect(found == count, "The server has " + std::to_string(found) +
                             " clients' sockets open, and " + "should have " +
                             std::to_string(count) + ".");
}

bool Room::run_until(const std::function<bool()>& condition) {
  // Only the kernel's own timers are worth waiting for, and the longest takes 200 ms.
  for (int naps = 0; naps < 250;) {
    if (condition()) return true;
    still_.settle(1us);
    if (read_all()) {
      naps = 0;
    } else if (++naps > 2) {
      ::poll(nullptr, 0, 2);
    }
  }
  return false;
}

bool Room::read_all() {
  bool has_news = false;
  std::array<char, 16384> buffer;
  for (Visitor& visitor : visitors_) {
    if (!visitor.reads || visitor.was_dropped || !visitor.socket.is_open()) continue;
    const ssize_t count = ::recv(visitor.socket.get(), buffer.data(), buffer.size(), 0);
    if (count < 0 && errno == EWOULDBLOCK) continue;
    has_news = true;
    visitor.was_dropped = count <= 0;
    visitor.was_reset = count < 0;
    if (count > 0) visitor.heard.append(buffer.data(), count);
  }
  return has_news;
}
