// Recording an agency's articles.
#pragma once

#include <queue>

#include "history/history.hpp"
#include "loop.hpp"

using OnUnrecorded = std::function<void(const history::Error&)>;

class Recorder {
 public:
  Recorder(Loop& loop, history::History& history) : loop_{loop}, history_{history} {}

  // Returns at once. Later, from the loop, calls on_done or on_error: one of them, once.
  void record(const news::Source& source, const news::Articles& articles, Loop::Task on_done,
              OnUnrecorded on_error);

 private:
  struct Pending {
    history::Insert insert;
    Loop::Task on_done;
    OnUnrecorded on_error;
  };

  void on_inserts_ended();

  Loop& loop_;
  history::History& history_;
  std::queue<Pending> pending_;  // Inserts end in the order in which they were started.
};
