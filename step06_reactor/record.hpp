// Recording an agency's articles.
#pragma once

#include <queue>

#include "history/history.hpp"
#include "reactor.hpp"

using OnUnrecorded = std::function<void(const history::Error&)>;

class Recorder {
 public:
  Recorder(Reactor& reactor, history::History& history) : reactor_{reactor}, history_{history} {}

  // Returns at once. Later, from the loop, calls on_done or on_error: one of them, once.
  void record(const news::Source& source, const news::Articles& articles, Callback on_done,
              OnUnrecorded on_error);

 private:
  struct Pending {
    history::Insert insert;
    Callback on_done;
    OnUnrecorded on_error;
  };

  void on_inserts_ended();

  Reactor& reactor_;
  history::History& history_;
  std::queue<Pending> pending_;  // Inserts end in the order in which they were started.
};
