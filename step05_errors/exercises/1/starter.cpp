// Exercise 5.1: exactly one outcome. The task is in README.md.
#include "exercise/not_written_yet.hpp"
#include "fetch.hpp"

// Step 4's, which knows nothing of errors.
static void keep_fetching(Loop& loop, const std::shared_ptr<Fetcher>& fetcher,
                          const OnDone& on_done) {
  loop.add([&loop, fetcher, on_done] {
    fetcher->advance();
    if (fetcher->is_done()) return on_done(fetcher->take_articles());
    keep_fetching(loop, fetcher, on_done);
  });
}

void fetch(Loop& loop, const http::Request& request, const OnDone& on_done,
           const OnError& on_error) {
  keep_fetching(loop, std::make_shared<Fetcher>(request), on_done);
  not_written_yet(on_error);
}
