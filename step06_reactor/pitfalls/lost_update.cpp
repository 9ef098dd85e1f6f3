// Wrong on purpose: a race, on one thread.
#include <iostream>

#include "fetch.hpp"
#include "newsroom/newsroom.hpp"
#include "poll_poller.hpp"

using namespace std::chrono_literals;

int main() {
  const newsroom::Newsroom newsroom;
  const std::vector<news::Source> sources = news::make_sources(newsroom.agencies(), "space");
  Reactor reactor{std::make_unique<PollPoller>()};
  const auto on_error = [](const net::Error& error) { std::cout << error.what() << '\n'; };

  std::size_t total = 0;
  for (const news::Source& source : sources) {
    const std::size_t so_far = total;
    const auto on_done = [&total, so_far](const news::Articles& articles) {
      total = so_far + articles.size();
    };
    fetch(reactor, source.request, 30s, on_done, on_error);
  }
  reactor.run();
  std::cout << "8 agencies sent 3 articles each: " << total << " in all\n";
}
