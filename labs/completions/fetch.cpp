// Connect, then send and receive until the reply is whole.
#include "http/exchange.hpp"
#include "io.hpp"
#include "news/feed.hpp"
#include "runtime/lookup.hpp"

Task<news::Articles> fetch(Context context, Ring& ring, http::Request request) {
  http::Exchange exchange{request};
  const net::Addresses addresses = co_await addresses_of(context, request.url.server);
  RingSocket socket = co_await connect_to(context, ring, addresses);
  while (!exchange.is_done()) {
    co_await send_all(context, ring, socket, exchange.take_outgoing());
    exchange.received(co_await receive_some(context, ring, socket));  // Others run meanwhile.
  }
  socket.close();
  if (const auto next = exchange.redirect()) co_return co_await fetch(context, ring, *next);
  co_return news::read_feed(exchange.take_response());
}
