// Wrong fetches, on our runtime. With no switch on, it is a right one that loops where ours
// recurses.
// - reads_once: comes in pieces
// - stops_at_end: server has closed
// - sends_once: https.*timeout error
// - hides_errors: each kind of error
// - one_redirect: one redirect after another
// - keeps_socket: closes its socket.*is still open
// - lets_stopped_out: silent server.*Stopped
// - connects_outside: never made
// - deadline_for_each: one deadline.*Too late
// - shields: caller asks.*timeout error
#pragma once

#include "exercise/bug.hpp"
#include "http/exchange.hpp"
#include "news/feed.hpp"
#include "runtime/runtime.hpp"
// It uses that.
#include "runtime/connect.hpp"

inline std::list<net::Descriptor> kept_open;

inline Task<> converse(Context context, http::Exchange& exchange) {
  const Context connecting = bug("connects_outside") ? Context{context.reactor} : context;
  const net::Addresses addresses = co_await addresses_of(context, exchange.request().url.server);
  AsyncSocket socket{context.reactor, co_await connect_in_turn(connecting, addresses)};
  co_await socket.write_all(context, exchange.take_outgoing());
  do {
    if (!bug("sends_once")) co_await socket.write_all(context, exchange.take_outgoing());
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
