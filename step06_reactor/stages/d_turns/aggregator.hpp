// A whole search on the reactor: fetch and record every source, only so many at a time.
#pragma once

#include "app/search.hpp"
#include "reactor.hpp"
#include "record.hpp"

class Aggregator {
 public:
  Aggregator(Reactor& reactor, app::Search& search)
      : reactor_{reactor}, search_{search}, recorder_{reactor, search.history()} {}

  // Returns at once. The search is over when the reactor has run.
  void start();

 private:
  void show_progress();
  void fetch_next();
  void finish_one();

  Reactor& reactor_;
  app::Search& search_;
  Recorder recorder_;
  TimerId progress_;
  std::size_t started_ = 0;
  std::size_t finished_ = 0;
};
