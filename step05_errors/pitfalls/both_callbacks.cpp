// Wrong on purpose: the try block covers on_done too.
#include <iostream>

#include "fetch.hpp"
#include "newsroom/newsroom.hpp"

static void keep_fetching(Loop& loop, const std::shared_ptr<Fetcher>& fetcher,
                          const OnDone& on_done, const OnError& on_error) {
  loop.add([&loop, fetcher, on_done, on_error] {
    try {
      fetcher->advance();
      if (fetcher->is_done()) return on_done(fetcher->take_articles());
      keep_fetching(loop, fetcher, on_done, on_error);
    } catch (const std::exception& error) {
      on_error({net::ErrorKind::connection, error.what()});
    }
  });
}

int main() {
  const newsroom::Newsroom newsroom;
  const http::Request healthy = news::make_sources(newsroom.agencies(), "space")[0].request;
  Loop loop;

  const auto on_done = [](const news::Articles& articles) {
    std::cout << "the agency sent " << articles.size() << " articles\n";
    std::cout << articles.at(9).title << '\n';  // The caller's own bug.
  };
  const auto on_error = [](const net::Error&) { std::cout << "the agency is down\n"; };
  keep_fetching(loop, std::make_shared<Fetcher>(healthy), on_done, on_error);
  loop.run();
}
