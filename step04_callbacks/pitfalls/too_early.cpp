// Wrong on purpose: it reads the result before the callback has run.
#include <iostream>

#include "fetch.hpp"
#include "newsroom/newsroom.hpp"

int main() {
  const newsroom::Newsroom newsroom;
  const http::Request request = news::make_sources(newsroom.agencies(), "space")[0].request;
  Loop loop;

  news::Articles result;
  fetch(loop, request, [&](news::Articles articles) {
    result = std::move(articles);
    std::cout << "in the callback: " << result.size() << " articles\n";
  });
  std::cout << "after fetch: " << result.size() << " articles\n";
  loop.run();
}
