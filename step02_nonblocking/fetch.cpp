// One loop that visits every fetcher, round and round.
#include "fetch.hpp"

void fetch_all(std::vector<Fetcher>& fetchers) {
  bool all_done = false;
  while (!all_done) {
    all_done = true;
    for (Fetcher& fetcher : fetchers) {
      if (fetcher.is_done()) continue;
      fetcher.advance();
      all_done = false;
    }
  }
}
