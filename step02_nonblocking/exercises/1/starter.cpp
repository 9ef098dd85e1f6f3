// Exercise 2.1: one loop for all the fetchers. The task is in README.md.
#include "exercise/not_written_yet.hpp"
#include "fetch.hpp"

void fetch_all(std::vector<Fetcher>& fetchers) {
  not_written_yet(fetchers);
}
