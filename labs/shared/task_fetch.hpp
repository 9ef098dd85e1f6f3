// Step 1's fetch, as a task on our runtime. It throws net::Error, or Stopped.
#pragma once

#include "http/exchange.hpp"
#include "news/feed.hpp"
#include "tasks.hpp"
// It is written in the runtime's names.
#include "runtime/lookup.hpp"

using Connect = Task<net::Descriptor> (*)(Context, net::Addresses);

inline Task<news::Articles> fetch(Context context, http::Request request,
                                  Connect connect = connect_tcp) {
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
