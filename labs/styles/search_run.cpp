// The same start and end as step 6's main has.
#include "search_run.hpp"

SearchRun::SearchRun(int argc, char** argv) : search{argc, argv, app::Timeout::each_source} {
  progress_ = reactor.every(std::chrono::milliseconds{100}, [this] { search.draw_progress(); });
}

std::size_t SearchRun::workers() const {
  return std::min(search.max_connections(), search.sources().size());
}

const news::Source* SearchRun::take_source() {
  if (taken_ == search.sources().size()) return nullptr;
  const news::Source& source = search.sources()[taken_++];
  trace::turn_to(source.request.lane);
  return &source;
}

int SearchRun::report_on(const std::function<void()>& body) {
  try {
    body();
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
