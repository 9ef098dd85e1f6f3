// Sleep until there is something to do.
#include "aggregator.hpp"
#include "app/search.hpp"

int main(int argc, char** argv) {
  app::Search search{argc, argv, app::Timeout::each_source};
  try {
    Reactor reactor;
    Aggregator aggregator{reactor, search};
    aggregator.start();
    reactor.run();
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
