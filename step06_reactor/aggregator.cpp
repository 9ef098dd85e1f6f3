// Each fetch that ends, either way, starts the next.
#include "aggregator.hpp"

#include "fetch.hpp"

void Aggregator::start() {
  progress_ = reactor_.every(std::chrono::milliseconds{100}, [this] { search_.draw_progress(); });
  while (started_ < std::min(search_.max_connections(), search_.sources().size())) fetch_next();
}

void Aggregator::fetch_next() {
  if (started_ == search_.sources().size()) return;
  const news::Source& source = search_.sources()[started_++];
  const auto on_done = [this, &source](news::Articles articles) {
    search_.add(source, std::move(articles));
    recorder_.record(
        source, search_.articles(source), [this] { finish_one(); },
        [this](const history::Error& error) {
          search_.complain(error);
          finish_one();
        });
    fetch_next();
  };
  const auto on_error = [this, &source](const net::Error& error) {
    search_.add(source, error);
    finish_one();
    fetch_next();
  };
  fetch(reactor_, source.request, search_.timeout(), on_done, on_error);
}

void Aggregator::finish_one() {
  // run() does not return while a timer is set, so cancel the progress timer at the end.
  if (++finished_ == search_.sources().size()) reactor_.cancel(progress_);
}
