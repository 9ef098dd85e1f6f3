// Connect, then send and receive until the reply is whole.
#include "fetch.hpp"

#include "http/exchange.hpp"
#include "news/feed.hpp"
#include "socket.hpp"

news::Articles fetch(const http::Request& request) {
  http::Exchange exchange{request};
  Socket socket{net::look_up(request.url.server)};
  while (!exchange.is_done()) {
    socket.send_all(exchange.take_outgoing());
    exchange.received(socket.receive_some());  // This is where the time goes.
  }
  socket.close();
  if (const auto redirect = exchange.redirect()) return fetch(*redirect);
  return news::read_feed(exchange.take_response());
}
