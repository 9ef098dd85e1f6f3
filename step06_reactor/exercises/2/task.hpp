// What exercise 6.2 asks for.
#pragma once

#include "fetch.hpp"

struct Retry {
  int attempts;             // In all; at least one.
  Clock::duration pause;    // After the first failure. It doubles after each further one.
  Clock::duration timeout;  // For each attempt.
};

// As fetch(), but tries again after an error of the kind `connection` or `timeout`. Any other
// error, and the last attempt's, goes to on_error.
void fetch_with_retry(Reactor& reactor, const http::Request& request, Retry retry,
                      const OnDone& on_done, const OnError& on_error);
