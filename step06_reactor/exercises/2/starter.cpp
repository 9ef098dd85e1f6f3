// Exercise 6.2: retry with back-off. The task is in README.md.
#include "exercise/not_written_yet.hpp"
#include "task.hpp"

void fetch_with_retry(Reactor& reactor, const http::Request& request, Retry retry,
                      const OnDone& on_done, const OnError& on_error) {
  not_written_yet(reactor, request, retry, on_done, on_error);
}
