// Exercise 2.2: the first answer wins. The task is in README.md.
#include "exercise/not_written_yet.hpp"
#include "task.hpp"

news::Articles fetch_first(const std::vector<http::Request>& mirrors) {
  std::list<Fetcher> fetchers(mirrors.begin(), mirrors.end());
  not_written_yet(fetchers);
}
