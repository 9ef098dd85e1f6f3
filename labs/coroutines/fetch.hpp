// Connect, then send and receive until the reply is whole. Include it after a runtime, yours or
// ours: it uses one, and includes none.
#pragma once

#include "http/exchange.hpp"
#include "news/feed.hpp"
#include "runtime/connect.hpp"

using Connect = Task<net::Descriptor> (*)(Context, net::Addresses);

inline Task<news::Articles> fetch(Context context, http::Request request,
                                  Connect connect = connect_in_turn) {
  http::Exchange exchange{request};
  const net::Addresses addresses = co_await addresses_of(context, request.url.server);
  AsyncSocket socket{context.reactor, co_await connect(context, addresses)};
  while (!exchange.is_done()) {
    co_await socket.write_all(context, exchange.take_outgoing());
    exchange.received(co_await socket.read(context));  // Others run meanwhile.
  }
  socket.close();
  if (const auto next = exchange.redirect()) co_return co_await fetch(context, *next, connect);
  co_return news::read_feed(exchange.take_response());
}

// The time is for all of it: the lookup, the connecting and every redirect.
inline Task<news::Articles> fetch_within(Context context, http::Request request,
                                         Clock::duration timeout,
                                         Connect connect = connect_in_turn) {
  const auto download = [&](const Context& limited) { return fetch(limited, request, connect); };
  co_return co_await with_deadline(context, timeout, download);
}
