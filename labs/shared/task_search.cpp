// Runs runtime/search.hpp, which works on any runtime, on ours.
#include "task_search.hpp"

#include <iostream>

#include "runtime/search.hpp"

void search_with_tasks(Context context, SearchRun& run, Connect connect) {
  const SignalWatch show_tasks{run.reactor, {SIGUSR1}, [](int) { std::cerr << task_tree(); }};
  // The time is for all of it: the lookup, the connecting and every redirect.
  const auto fetch_within = [connect](Context own, http::Request request, Clock::duration timeout) {
    return with_deadline(own, timeout, [connect, request = std::move(request)](Context limited) {
      return fetch(limited, request, connect);
    });
  };
  run_task(run.reactor, aggregator::search_all(context, {run.search, run.recorder, fetch_within}));
}
