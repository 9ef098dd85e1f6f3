// One fetch that can be put down and picked up again: its members were a function's locals.
#pragma once

#include <optional>

#include "background/lookup.hpp"
#include "http/exchange.hpp"
#include "loop.hpp"
#include "news/article.hpp"
#include "socket.hpp"

class Fetcher {
 public:
  explicit Fetcher(const http::Request& request)
      : exchange_{request}, lookup_{request.url.server} {}

  // Does the little that can be done without waiting. Throws net::Error.
  void advance();
  // After advance(), unless it is done: what must be ready before it can do any more.
  int fd() const { return socket_ ? socket_->fd() : lookup_.fd(); }
  Interest interest() const;

  bool is_done() const { return articles_.has_value(); }
  news::Articles take_articles() { return std::move(articles_.value()); }

 private:
  void finish();

  http::Exchange exchange_;
  background::Lookup lookup_;
  std::optional<Socket> socket_;
  std::optional<news::Articles> articles_;
};
