// A fetch as a task: do a little, and join the queue again.
#include "fetch.hpp"

static void keep_fetching(Loop& loop, const std::shared_ptr<Fetcher>& fetcher) {
  loop.add([&loop, fetcher] {
    fetcher->advance();
    if (!fetcher->is_done()) keep_fetching(loop, fetcher);
  });
}

std::shared_ptr<Fetcher> fetch(Loop& loop, const http::Request& request) {
  const auto fetcher = std::make_shared<Fetcher>(request);
  keep_fetching(loop, fetcher);
  return fetcher;
}
