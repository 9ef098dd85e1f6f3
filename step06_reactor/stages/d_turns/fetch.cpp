// A fetch on the reactor: do a little, and sleep until there is more to do or the deadline passes.
#include "fetch.hpp"

#include <memory>

// Owned by its watch and its timer. Whichever of them ends the download removes the other.
struct Download {
  Fetcher fetcher;
  OnDone on_done;
  OnError on_error;
  TimerId deadline;
};

static void keep_fetching(Reactor& reactor, const std::shared_ptr<Download>& download) {
  Fetcher& fetcher = download->fetcher;
  reactor.unwatch(fetcher.fd());  // First, because advance() may close it.
  try {
    fetcher.advance();
  } catch (const net::Error& error) {
    reactor.cancel(download->deadline);
    return download->on_error(error);
  }
  // Outside the try: what on_done throws is not a failure of the fetch.
  if (fetcher.is_done()) {
    reactor.cancel(download->deadline);
    return download->on_done(fetcher.take_articles());
  }
  reactor.watch(fetcher.fd(), fetcher.interest(),
                [&reactor, download] { keep_fetching(reactor, download); });
}

void fetch(Reactor& reactor, const http::Request& request, Clock::duration timeout,
           const OnDone& on_done, const OnError& on_error) {
  // Even the first advance() may fail, and no callback may run before fetch() has returned.
  reactor.future_tick([=, &reactor] {
    const auto download =
        std::make_shared<Download>(Download{Fetcher{request}, on_done, on_error, {}});
    download->deadline = reactor.after(timeout, [&reactor, download, timeout] {
      reactor.unwatch(download->fetcher.fd());
      download->on_error(net::timeout_error(timeout));
    });
    keep_fetching(reactor, download);
  });
}
