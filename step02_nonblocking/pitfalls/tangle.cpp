// Wrong on purpose: inserts join the hand-written loop, which ends before they do.
#include <algorithm>
#include <iostream>

#include "fetcher.hpp"
#include "history/history.hpp"
#include "newsroom/newsroom.hpp"

int main() {
  const newsroom::Newsroom newsroom;
  const std::vector<news::Source> sources = news::make_sources(newsroom.agencies(), "space");
  history::History history{{.file = {}, .delay = std::chrono::milliseconds{100}}, "space"};
  std::vector<Fetcher> fetchers;
  fetchers.reserve(sources.size());
  for (const news::Source& source : sources) fetchers.emplace_back(source.request);

  std::vector<std::optional<history::Insert>> inserts(sources.size());
  std::vector<bool> is_recorded(sources.size());
  bool all_done = false;
  while (!all_done) {
    all_done = true;
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (!fetchers[i].is_done()) {
        fetchers[i].advance();
        all_done = false;
      } else if (!inserts[i]) {
        inserts[i] = history.start_insert(sources[i], fetchers[i].take_articles());
      } else if (!is_recorded[i]) {
        is_recorded[i] = inserts[i]->is_done();
      }
    }
  }

  const auto recorded = std::count(is_recorded.begin(), is_recorded.end(), true);
  std::cout << "recorded " << recorded << " of " << sources.size() << " sources\n";
}
