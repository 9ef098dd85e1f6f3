// A solution to exercise 2.2.
#include "task.hpp"

news::Articles fetch_first(const std::vector<http::Request>& mirrors) {
  std::list<Fetcher> fetchers(mirrors.begin(), mirrors.end());
  while (true) {
    for (auto fetcher = fetchers.begin(); fetcher != fetchers.end();) {
      try {
        fetcher->advance();
        if (fetcher->is_done()) return fetcher->take_articles();
        ++fetcher;
      } catch (const net::Error&) {
        fetcher = fetchers.erase(fetcher);
        if (fetchers.empty()) throw;
      }
    }
  }
}
