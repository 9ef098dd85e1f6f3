// Sleep until there is something to do.
#include "aggregator.hpp"
#include "app/search.hpp"

int main(int argc, char** argv) {
  app::Search search{argc, argv, app::Timeout::each_source};
  try {
    Loop loop;
    Aggregator aggregator{loop, search};
    aggregator.start();
    loop.run();
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
