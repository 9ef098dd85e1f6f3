// Step 1: ask the agencies one after another.
#include "app/search.hpp"
#include "fetch.hpp"

int main(int argc, char** argv) {
  app::Search search{argc, argv, app::Timeout::sum_of_sources};
  try {
    for (const news::Source& source : search.sources()) {
      search.add(source, fetch(source.request));
      search.history().insert(source, search.articles(source));
    }
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
