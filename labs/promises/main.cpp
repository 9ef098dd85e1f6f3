// The aggregator, with promises.
#include "combine.hpp"
#include "io.hpp"
#include "shared/search_run.hpp"

static Promise<Nothing> search_one(SearchRun& run, const news::Source& source) {
  return with_timeout(run.reactor, run.search.timeout(), fetch(run.reactor, source.request))
      .then([&](const news::Articles& articles) {
        run.search.add(source, articles);
        return record(run.reactor, run.recorder, source, run.search.articles(source));
      })
      .catching<net::Error>([&](const net::Error& error) { run.search.add(source, error); })
      .catching<history::Error>([&](const history::Error& error) { run.search.complain(error); });
}

// One source after another, until none is left.
static Promise<Nothing> work(SearchRun& run) {
  if (const news::Source* source = run.sources.take()) {
    return search_one(run, *source).then([&](Nothing) { return work(run); });
  }
  Promise<Nothing> done{run.reactor};
  done.resolve(Nothing{});
  return done;
}

int main(int argc, char** argv) {
  SearchRun run{argc, argv};
  return run.report_on([&] {
    std::vector<Promise<Nothing>> workers;
    while (workers.size() < run.sources.workers()) workers.push_back(work(run));
    all(run.reactor, workers).when_settled([&](const auto& done) {
      run.finish();
      if (done.error()) std::rethrow_exception(done.error());
    });
    run.reactor.run();
  });
}
