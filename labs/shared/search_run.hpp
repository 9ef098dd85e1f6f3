// The parts of a search on step 6's reactor that are the same in every style.
#pragma once

#include "app/search.hpp"
#include "reactor.hpp"
#include "source_queue.hpp"
#include "step06_reactor/record.hpp"
#include "step06_reactor/tracer.hpp"

class SearchRun {
 public:
  SearchRun(int argc, char** argv) : search{argc, argv, app::Timeout::each_source} {
    progress_ = reactor.every(std::chrono::milliseconds{100}, [this] { search.draw_progress(); });
  }

  // Call it when every source has been dealt with, or the reactor never runs out of work.
  void finish() { reactor.cancel(progress_); }

  // Calls `body`, which starts the work and runs the reactor. Then reports, and gives a status.
  int report_on(const std::function<void()>& body) {
    try {
      body();
      return search.print_report();
    } catch (const std::exception& error) {
      return search.give_up(error);
    }
  }

  app::Search search;
  SourceQueue sources{search};
  Reactor reactor;
  Recorder recorder{reactor, search.history()};

 private:
  Tracer tracer_{reactor};
  TimerId progress_;
};
