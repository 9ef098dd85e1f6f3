// Runs shared/search.hpp, which works on any runtime, on ours.
#include "task_search.hpp"

#include <iostream>

#include "shared/search.hpp"
#include "task_tracer.hpp"

void search_with_tasks(Context context, SearchRun& run, Connect connect) {
  const auto download = [connect](Context own, http::Request request) {
    return fetch(own, std::move(request), connect);
  };
  search_with_tasks(context, run.search, run.recorder, download);
}

void search_with_tasks(Context context, app::Search& search, Recorder& recorder,
                       const Fetch& download) {
  const TaskTracer tracer;
  const SignalWatch show_tasks{context.reactor, {SIGUSR1}, [](int) { std::cerr << task_tree(); }};
  // The time is for all of it: the lookup, the connecting and every redirect.
  const auto fetch_within = [&](Context own, http::Request request, Clock::duration timeout) {
    return with_deadline(own, timeout, [&download, request = std::move(request)](Context limited) {
      return download(limited, request);
    });
  };
  run_task(context.reactor, aggregator::search_all(context, {search, recorder, fetch_within}));
}
