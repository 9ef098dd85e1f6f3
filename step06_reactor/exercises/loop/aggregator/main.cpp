// Step 6's aggregator, on a learner's loop.
#include "aggregator.hpp"
#include "checks/real_poll.hpp"
#include "trace/trace.hpp"

// The answer's calls arrive here, so that the timeline can show it asleep.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the system's are reserved.
extern "C" int poll(pollfd* entries, nfds_t count, int timeout_ms) {
  const trace::Asleep asleep{"poll", timeout_ms, trace::Line{}};
  return real_poll(entries, count, timeout_ms);
}

void mine::lacks(const char* member) {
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
