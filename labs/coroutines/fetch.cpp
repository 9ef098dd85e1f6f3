// Connect, then send and receive until the reply is whole.
#include "http/exchange.hpp"
#include "io.hpp"
#include "news/feed.hpp"

Task<news::Articles> fetch(Context context, http::Request request, Connect connect) {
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
