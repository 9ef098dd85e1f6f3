// The answer's fetch_within, with its types hidden. adapter/fetch.hpp implements this.
#pragma once

#include <memory>
#include <optional>

#include "http/message.hpp"
#include "news/article.hpp"
#include "reactor.hpp"

namespace proxy {

// A fetch that has been started.
struct AnyFetch {
  virtual ~AnyFetch() = default;
  virtual void request_stop() = 0;
  virtual bool is_done() = 0;
  // Nothing if it threw Stopped. Whatever else it threw is thrown here.
  virtual std::optional<news::Articles> result() = 0;
};

// Null if the answer has no such function.
std::unique_ptr<AnyFetch> start_fetch(Reactor& reactor, const http::Request& request,
                                      Clock::duration timeout);

}  // namespace proxy
