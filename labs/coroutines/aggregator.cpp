// A few workers in a scope, each of which takes sources until none is left.
#include "aggregator.hpp"

#include "cancellation/deadline.hpp"
#include "cancellation/scope.hpp"

namespace {

struct Run {
  app::Search& search;
  Recorder& recorder;
  Connect connect;
  std::size_t taken = 0;
};

// The insert's callbacks share this with the task, which may be destroyed first.
struct Recorded {
  Condition ended;
  std::exception_ptr error;
};

// An insert cannot be called off, so this takes no notice of a stop request.
Task<> record(Context context, Run& run, const news::Source& source) {
  const auto recorded = std::make_shared<Recorded>();
  run.recorder.record(
      source, run.search.articles(source), [recorded] { recorded->ended.notify_one(); },
      [recorded](const history::Error& error) {
        recorded->error = std::make_exception_ptr(error);
        recorded->ended.notify_one();
      });
  const Context shielded{context.reactor};
  co_await recorded->ended.wait(shielded);
  if (recorded->error) std::rethrow_exception(recorded->error);
}

Task<> search_one(Context context, Run& run, const news::Source& source) {
  trace::turn_to(source.request.lane);
  const auto download = [&](const Context& limited) {
    return fetch(limited, source.request, run.connect);
  };
  try {
    run.search.add(source, co_await with_deadline(context, run.search.timeout(), download));
    co_await record(context, run, source);
  } catch (const Stopped&) {
    run.search.add(source, net::Error{net::ErrorKind::interrupted, "the search was stopped"});
  } catch (const net::Error& error) {
    run.search.add(source, error);
  } catch (const history::Error& error) {
    run.search.complain(error);
  }
}

Task<> work(Context context, Run& run) {
  const std::vector<news::Source>& sources = run.search.sources();
  while (run.taken < sources.size()) co_await search_one(context, run, sources[run.taken++]);
}

}  // namespace

Task<> search_all(Context context, app::Search& search, Recorder& recorder, Connect connect) {
  Run run{search, recorder, connect};
  const std::size_t workers = std::min(search.max_connections(), search.sources().size());
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    for (std::size_t i = 0; i < workers; ++i) {
      scope.start([&](const Context& child) { return work(child, run); });
    }
    co_return;
  });
}
