// Nothing can safely interrupt a thread, so each of its waits has to watch the deadline itself.
#include "fetch.hpp"

#include <poll.h>

#include "background/lookup.hpp"
#include "http/exchange.hpp"
#include "net/error.hpp"
#include "news/feed.hpp"
#include "reactor.hpp"
#include "step06_reactor/socket.hpp"

namespace {

class Deadline {
 public:
  explicit Deadline(Clock::duration timeout) : timeout_{timeout} {}

  // Sleeps until the descriptor is ready, or for a while. After the deadline it looks just once
  // more, since the answer may have come in time, while the program was suspended.
  void wait_for(int fd, short events) {
    if (has_passed_) throw net::timeout_error(timeout_);
    has_passed_ = Clock::now() >= end_;
    pollfd entry{fd, events, 0};
    const int timeout_ms = poll_timeout(false, end_, Clock::now());
    const trace::Asleep asleep{"poll", timeout_ms};
    ::poll(&entry, 1, timeout_ms);
  }

 private:
  Clock::duration timeout_;
  Clock::time_point end_ = Clock::now() + timeout_;
  bool has_passed_ = false;
};

// Nothing wakes getaddrinfo, so it is left to a helper thread, which can be abandoned.
Socket connect_to(const net::Server& server, Deadline& deadline) {
  background::Lookup lookup{server};
  while (!lookup.is_done()) deadline.wait_for(lookup.fd(), POLLIN);
  Socket socket{lookup.take()};
  while (!socket.check_connected()) deadline.wait_for(socket.fd(), POLLOUT);
  return socket;
}

news::Articles fetch(const http::Request& request, Deadline& deadline) {
  http::Exchange exchange{request};
  Socket socket = connect_to(request.url.server, deadline);
  while (!exchange.is_done()) {
    if (!exchange.outgoing().empty()) exchange.sent(socket.send_some(exchange.outgoing()));
    deadline.wait_for(socket.fd(), exchange.outgoing().empty() ? POLLIN : POLLOUT);
    if (const auto bytes = socket.receive_some()) exchange.received(*bytes);
  }
  socket.close();
  if (const auto redirect = exchange.redirect()) return fetch(*redirect, deadline);
  return news::read_feed(exchange.take_response());
}

}  // namespace

news::Articles fetch_within(const http::Request& request, std::chrono::nanoseconds timeout) {
  Deadline deadline{timeout};
  return fetch(request, deadline);
}
