// The fourth part of wrong.hpp: fetch_within, and how it connects.
//
// Stage 9.
// - reads_once: comes in pieces
// - stops_at_end: server has closed
// - speaks_once: https.*kind timeout
// - hides_errors: each kind of error
// - keeps_refused: fails to connect
// - trusts_writable: the next address
// - one_address: the next address
// - one_redirect: one redirect after another
// - keeps_socket: closes its socket.*is still open
// - lets_stopped_out: silent server.*Stopped
// - connects_outside: never made
// - looks_up_outside: a lookup that never ends
// - deadline_for_each: one deadline.*Too late
// - shields: caller asks.*kind timeout
#pragma once

#include <list>

#include "http/exchange.hpp"
#include "news/feed.hpp"
#include "runtime/lookup.hpp"

// This stage's checks have a class of this name too, and the linker must not take this for theirs.
struct DeafPort {
  [[gnu::used]] DeafPort() { std::abort(); }
};

inline std::list<net::Descriptor> kept_open;

// Gives a descriptor that is not open, if that address fails.
inline Task<net::Descriptor> dial(Context context, net::Address address) {
  net::Descriptor fresh{::socket(address.family(), SOCK_STREAM, 0)};
  AsyncSocket socket{context.reactor, std::move(fresh)};
  int error = ::connect(socket.fd(), address.get(), address.size) == 0 ? 0 : errno;
  if (error == EINPROGRESS) {
    co_await socket.writable(context);
    error = 0;
    socklen_t size = sizeof error;
    if (!bug("trusts_writable")) ::getsockopt(socket.fd(), SOL_SOCKET, SO_ERROR, &error, &size);
  }
  if (error == 0) co_return socket.release();
  if (bug("keeps_refused")) kept_open.push_back(socket.release());
  co_return net::Descriptor{};
}

inline Task<> converse(Context context, http::Exchange& exchange) {
  const Context shield{context.reactor};
  const Context& looking_up = bug("looks_up_outside") ? shield : context;
  const Context& connecting = bug("connects_outside") ? shield : context;
  const net::Addresses addresses = co_await addresses_of(looking_up, exchange.request().url.server);
  net::Descriptor connected;
  for (const net::Address& address : addresses) {
    connected = co_await dial(connecting, address);
    if (connected.is_open() || bug("one_address")) break;
  }
  if (!connected.is_open()) throw net::connection_error("connect", ECONNREFUSED);
  AsyncSocket socket{context.reactor, std::move(connected)};
  co_await socket.write_all(context, exchange.take_outgoing());
  do {
    if (!bug("speaks_once")) co_await socket.write_all(context, exchange.take_outgoing());
    const std::string bytes = co_await socket.read(context);
    if (bytes.empty() && bug("stops_at_end")) throw net::connection_error("recv", ECONNRESET);
    exchange.received(bytes);
  } while (!exchange.is_done() && !bug("reads_once"));
  if (bug("keeps_socket")) kept_open.push_back(socket.release());
}

inline Task<news::Articles> fetch_within(Context context, http::Request request,
                                         Clock::duration timeout) {
  const Clock::time_point deadline = Clock::now() + timeout;
  const Context parent = bug("shields") ? Context{context.reactor} : context;
  while (true) {
    http::Exchange exchange{request};
    const auto work = [&](const Context& limited) { return converse(limited, exchange); };
    const Clock::duration left = bug("deadline_for_each") ? timeout : deadline - Clock::now();
    try {
      co_await with_deadline(parent, left, work);
    } catch (const net::Error& error) {
      if (bug("hides_errors")) co_return {};
      if (bug("lets_stopped_out") && error.kind() == net::ErrorKind::timeout) throw Stopped{};
      throw;
    }
    if (!exchange.is_done()) co_return {};
    const std::optional<http::Request> next = exchange.redirect();
    if (!next) co_return news::read_feed(exchange.take_response());
    if (bug("one_redirect") && request.redirects > 0) co_return {};
    request = *next;
  }
}
