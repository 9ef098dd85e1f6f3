// Step 2: wait for all the agencies at once.
#include "app/search.hpp"
#include "fetch.hpp"

int main(int argc, char** argv) {
  app::Search search{argc, argv, app::Timeout::whole_run};
  try {
    std::vector<Fetcher> fetchers;
    for (const news::Source& source : search.sources()) {
      fetchers.emplace_back(source.request);
    }
    fetch_all(fetchers);

    for (const news::Source& source : search.sources()) {
      search.add(source, fetchers[source.position].take_articles());
      search.history().insert(source, search.articles(source));
    }
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
