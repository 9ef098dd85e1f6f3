// A fetch as a task: do a little, and join the queue again.
#include "fetch.hpp"

static void keep_fetching(Loop& loop, const std::shared_ptr<Fetcher>& fetcher,
                          const OnDone& on_done, const OnError& on_error) {
  loop.add([&loop, fetcher, on_done, on_error] {
    try {
      fetcher->advance();
    } catch (const net::Error& error) {
      return on_error(error);
    }
    // Outside the try: what on_done throws is not a failure of the fetch.
    if (fetcher->is_done()) return on_done(fetcher->take_articles());
    keep_fetching(loop, fetcher, on_done, on_error);
  });
}

void fetch(Loop& loop, const http::Request& request, const OnDone& on_done,
           const OnError& on_error) {
  keep_fetching(loop, std::make_shared<Fetcher>(request), on_done, on_error);
}
