// A whole search on the loop: fetch and record every source, only so many at a time.
#pragma once

#include "app/search.hpp"
#include "loop.hpp"
#include "record.hpp"

class Aggregator {
 public:
  Aggregator(Loop& loop, app::Search& search)
      : loop_{loop}, search_{search}, recorder_{loop, search.history()} {}

  // Returns at once. The search is over when the loop has run.
  void start();

 private:
  void show_progress();
  void fetch_next();
  void finish_one();

  Loop& loop_;
  app::Search& search_;
  Recorder recorder_;
  TimerId progress_;
  std::size_t started_ = 0;
  std::size_t finished_ = 0;
};
