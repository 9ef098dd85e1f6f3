// Step 6's aggregator, on a learner's loop.
#include "aggregator.hpp"

void unblock_checks::lacks(const char* member) {
  throw std::logic_error{"your Reactor has no " + std::string{member} +
                         " yet; see ./workshop check loop"};
}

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
