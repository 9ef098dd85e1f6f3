// Wraps step 6's callbacks in promises.
#include "io.hpp"

#include "step06_reactor/fetcher.hpp"

static void keep_fetching(Reactor& reactor, const std::shared_ptr<Fetcher>& fetcher,
                          const Promise<news::Articles>& promise) {
  try {
    fetcher->advance(reactor);
    if (fetcher->is_done()) return promise.resolve(fetcher->take_articles());
  } catch (...) {
    reactor.unwatch(fetcher->fd());
    return promise.reject(std::current_exception());
  }
  reactor.watch(fetcher->fd(), fetcher->interest(),
                [&reactor, fetcher, promise] { keep_fetching(reactor, fetcher, promise); });
}

Promise<news::Articles> fetch(Reactor& reactor, const http::Request& request) {
  Promise<news::Articles> promise{reactor};
  const auto fetcher = std::make_shared<Fetcher>(request);
  promise.on_cancel([&reactor, fetcher] { reactor.unwatch(fetcher->fd()); });
  keep_fetching(reactor, fetcher, promise);
  return promise;
}

Promise<Nothing> record(Reactor& reactor, Recorder& recorder, const news::Source& source,
                        const news::Articles& articles) {
  Promise<Nothing> promise{reactor};
  recorder.record(
      source, articles, [promise] { promise.resolve(Nothing{}); },
      [promise](const history::Error& error) { promise.reject(std::make_exception_ptr(error)); });
  return promise;
}
