// The parts of a search on step 6's reactor that are the same in every style.
#pragma once

#include "app/search.hpp"
#include "reactor.hpp"
#include "source_queue.hpp"
#include "step06_reactor/record.hpp"
#include "step06_reactor/tracer.hpp"

class SearchRun {
 public:
  SearchRun(int argc, char** argv);

  // Call it when every source has been dealt with, or the reactor never runs out of work.
  void finish() { reactor.cancel(progress_); }

  // Calls `body`, which starts the work and runs the reactor. Then reports, and gives a status.
  int report_on(const std::function<void()>& body);

  app::Search search;
  SourceQueue sources{search};
  Reactor reactor;
  Recorder recorder{reactor, search.history()};

 private:
  Tracer tracer_{reactor};
  TimerId progress_;
};
