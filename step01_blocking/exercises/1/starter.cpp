// Exercise 1.1: a blocking fetch. The task is in README.md.
#include "exercise/not_written_yet.hpp"
#include "fetch.hpp"
#include "http/exchange.hpp"
#include "news/feed.hpp"
#include "socket.hpp"

news::Articles fetch(const http::Request& request) {
  http::Exchange exchange{request};
  Socket socket{net::look_up(request.url.server)};
  // Carry bytes between the two until the exchange is done. Then it has a redirect or a response.
  not_written_yet(exchange, socket);
}
