// The coroutines lab's aggregator, on a ring.
#include <iostream>

#include "io.hpp"
#include "shared/task_search.hpp"

int main(int argc, char** argv) {
  app::Search search{argc, argv, app::Timeout::each_source};
  try {
    Ring ring;
    Reactor& reactor = ring.reactor();
    Tracer tracer{reactor, "io_uring_enter"};
    Recorder recorder{reactor, search.history()};
    reactor.every(std::chrono::milliseconds{100}, [&] { search.draw_progress(); });
    const auto download = [&](Context context, http::Request request) {
      return fetch(context, ring, std::move(request));
    };
    search_with_tasks({reactor}, search, recorder, download);
    return search.print_report();
  } catch (const RingRefused& refusal) {
    std::cerr << "lab_completions: " << refusal.what() << '\n';
    return 1;
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
