// Stage 9's aggregator as a program: ./workshop run runtime [--mine] [OPTIONS]
#pragma once

using ::fetch_within;  // The aggregator needs stage 9. See ./workshop check runtime

#include "shared/search.hpp"

// NOLINTNEXTLINE(misc-definitions-in-headers): it is compiled once, after an answer.
int main(int argc, char** argv) {
  app::Search search{argc, argv, app::Timeout::each_source};
  try {
    Reactor reactor;
    Recorder recorder{reactor, search.history()};
    reactor.every(std::chrono::milliseconds{100}, [&] { search.draw_progress(); });
    const auto download = [](const Context& own, const auto& request, auto timeout) {
      return ::fetch_within(own, request, timeout);
    };
    run_task(reactor, aggregator::search_all(Context{reactor}, {search, recorder, download}));
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
