// Wrong on purpose: the try block has ended before the fetch begins.
#include <iostream>

#include "fetch.hpp"
#include "net/error.hpp"
#include "newsroom/newsroom.hpp"

static void fetch_from_the_dead(const http::Request& dead_agency) {
  Loop loop;
  try {
    fetch(loop, dead_agency, [](const news::Articles&) { std::cout << "news\n"; });
    std::cout << "fetch has returned\n";
  } catch (const net::Error& error) {
    std::cout << "caught round fetch: " << error.what() << '\n';
  }

  try {
    loop.run();
  } catch (const net::Error& error) {
    std::cout << "caught round run: " << error.what() << '\n';
  }
}

int main() {
  const newsroom::Newsroom newsroom;
  const auto sources = news::make_sources(newsroom.agencies(newsroom::Scenario::outage), "space");
  fetch_from_the_dead(sources[newsroom::unlucky_agency].request);
}
