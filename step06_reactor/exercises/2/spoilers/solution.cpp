// A solution to exercise 6.2.
#include "task.hpp"

void fetch_with_retry(Reactor& reactor, const http::Request& request, Retry retry,
                      const OnDone& on_done, const OnError& on_error) {
  fetch(reactor, request, retry.timeout, on_done, [=, &reactor](const net::Error& error) {
    const bool may_pass =
        error.kind() == net::ErrorKind::connection || error.kind() == net::ErrorKind::timeout;
    if (!may_pass || retry.attempts == 1) return on_error(error);
    const Retry next{retry.attempts - 1, 2 * retry.pause, retry.timeout};
    reactor.after(retry.pause,
                  [=, &reactor] { fetch_with_retry(reactor, request, next, on_done, on_error); });
  });
}
