// Step 6: sleep until there is something to do.
#include "aggregator.hpp"
#include "app/search.hpp"
#include "tracer.hpp"

int main(int argc, char** argv) {
  app::Search search{argc, argv, app::Timeout::each_source};
  try {
    Reactor reactor;
    Tracer tracer{reactor};
    Aggregator aggregator{reactor, search};
    aggregator.start();
    reactor.run();
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
