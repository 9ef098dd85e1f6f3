// The aggregator, with fibers.
#include <deque>

#include "fiber.hpp"
#include "io.hpp"
#include "scope/at_exit.hpp"
#include "shared/search_run.hpp"

static void search_one(SearchRun& run, const news::Source& source) {
  try {
    this_fiber::with_timeout(run.search.timeout(),
                             [&] { run.search.add(source, fetch(source.request)); });
    yielding::record(run.recorder, source, run.search.articles(source));
  } catch (const net::Error& error) {
    run.search.add(source, error);
  } catch (const history::Error& error) {
    run.search.complain(error);
  }
}

static void work(SearchRun& run) {
  while (const news::Source* source = run.sources.take()) search_one(run, *source);
}

static void search_all(SearchRun& run) {
  const AtExit finish{[&] { run.finish(); }};
  std::deque<Fiber> workers;
  while (workers.size() < run.sources.workers())
    workers.emplace_back(run.reactor, [&] { work(run); });
  for (Fiber& worker : workers) worker.join();
}

int main(int argc, char** argv) {
  SearchRun run{argc, argv};
  return run.report_on([&] {
    Fiber search{run.reactor, [&] { search_all(run); }};
    run.reactor.run();
    search.join();
  });
}
