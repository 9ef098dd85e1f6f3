// Stage 9: step 1's fetch, under a deadline. It goes after a runtime.
#pragma once

#include "http/exchange.hpp"
#include "news/feed.hpp"
#include "runtime/connect.hpp"

inline Task<news::Articles> fetch(Context context, http::Request request) {
  http::Exchange exchange{request};
  const net::Addresses addresses = co_await addresses_of(context, request.url.server);
  AsyncSocket socket{context.reactor, co_await connect_in_turn(context, addresses)};
  while (!exchange.is_done()) {
    co_await socket.write_all(context, exchange.take_outgoing());
    exchange.received(co_await socket.read(context));
  }
  socket.close();
  if (const auto next = exchange.redirect()) co_return co_await fetch(context, *next);
  co_return news::read_feed(exchange.take_response());
}

inline Task<news::Articles> fetch_within(Context context, http::Request request,
                                         Clock::duration timeout) {
  const auto download = [&](const Context& limited) { return fetch(limited, request); };
  co_return co_await with_deadline(context, timeout, download);
}
