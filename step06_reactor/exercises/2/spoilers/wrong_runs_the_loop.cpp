// Waits for each attempt, and each pause, by running the reactor until it is empty.
// Fails: tries again after a reset and after a timeout
#include "task.hpp"

void fetch_with_retry(Reactor& reactor, const http::Request& request, Retry retry,
                      const OnDone& on_done, const OnError& on_error) {
  for (bool tries = true; tries; retry.pause *= 2) {
    tries = false;
    fetch(reactor, request, retry.timeout, on_done, [&](const net::Error& error) {
      const bool may_pass =
          error.kind() == net::ErrorKind::connection || error.kind() == net::ErrorKind::timeout;
      if (!may_pass || --retry.attempts == 0) return on_error(error);
      reactor.after(retry.pause, [&] { tries = true; });
    });
    reactor.run();
  }
}
