// Connect, then send and receive until the reply is whole, a little at a time.
#include "fetcher.hpp"

#include "news/feed.hpp"
#include "trace/trace.hpp"

void Fetcher::advance(Reactor& reactor) {
  trace::turn_to(exchange_.request().lane);
  if (!socket_) {
    if (!lookup_.is_done()) return;
    reactor.unwatch(fd());
    socket_.emplace(lookup_.take());
  } else if (!check_connected(reactor)) {
    return;
  } else if (!exchange_.outgoing().empty()) {
    exchange_.sent(socket_->send_some(exchange_.outgoing()));
  } else if (const auto bytes = socket_->receive_some()) {
    exchange_.received(*bytes);
    if (exchange_.is_done()) return finish(reactor);
    if (!exchange_.outgoing().empty()) advance(reactor);  // Send TLS's reply in this turn.
  }
}

bool Fetcher::check_connected(Reactor& reactor) {
  if (!is_connected_) reactor.unwatch(fd());  // If this address refuses, the next has a new fd.
  is_connected_ = socket_->check_connected();
  return is_connected_;
}

// A socket is nearly always writable, so ask only when there is something to send. That covers
// connecting too: the request is still unsent, and the socket turns writable when connect() ends.
Interest Fetcher::interest() const {
  return socket_ && !exchange_.outgoing().empty() ? Interest::write : Interest::read;
}

void Fetcher::finish(Reactor& reactor) {
  reactor.unwatch(fd());
  socket_.reset();
  if (const auto redirect = exchange_.redirect()) {
    *this = Fetcher{*redirect};
    advance(reactor);  // So that there is something to wait for.
  } else {
    articles_ = news::read_feed(exchange_.take_response());
  }
}
