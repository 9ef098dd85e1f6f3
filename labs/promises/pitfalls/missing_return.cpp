// Wrong on purpose: a handler starts a fetch, and does not return its promise.
#include <iostream>

#include "net/error.hpp"
#include "newsroom/newsroom.hpp"
#include "promises/io.hpp"

int main() {
  const newsroom::Newsroom newsroom;
  const auto sources = news::make_sources(newsroom.agencies(newsroom::Scenario::outage), "space");
  const http::Request healthy = sources[0].request;
  const http::Request dead = sources[newsroom::unlucky_agency].request;
  Reactor reactor;

  fetch(reactor, healthy)
      .then([&](const news::Articles&) { fetch(reactor, dead); })
      .then([](const auto&) { std::cout << "both have answered" << std::endl; })
      .catching<net::Error>([](const net::Error&) { std::cout << "one has failed\n"; });
  reactor.run();
}
