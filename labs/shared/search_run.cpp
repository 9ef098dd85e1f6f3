// The same start and end as step 6's main has.
#include "search_run.hpp"

SearchRun::SearchRun(int argc, char** argv) : search{argc, argv, app::Timeout::each_source} {
  progress_ = reactor.every(std::chrono::milliseconds{100}, [this] { search.draw_progress(); });
}

int SearchRun::report_on(const std::function<void()>& body) {
  try {
    body();
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
