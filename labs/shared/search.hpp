// A whole search: each source is fetched within its deadline, and recorded.
// Include it after a runtime, yours or ours: it uses one, and includes none.
#pragma once

#include <functional>
#include <memory>

#include "app/search.hpp"
#include "for_each_source.hpp"
#include "runtime/named_condition.hpp"
#include "step06_reactor/record.hpp"

namespace aggregator {

struct Run {
  app::Search& search;
  Recorder& recorder;
  std::function<Task<news::Articles>(Context, http::Request, Clock::duration)> fetch_within;
};

// The insert's callbacks share this with the task, which may be destroyed first.
struct Recorded {
  Condition ended = named_condition("an insert");
  std::exception_ptr error;
};

// An insert cannot be called off, so this takes no notice of a stop request.
inline Task<> record(Context context, Run& run, const news::Source& source) {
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

inline Task<> search_one(Context context, Run& run, const news::Source& source) {
  try {
    run.search.add(source,
                   co_await run.fetch_within(context, source.request, run.search.timeout()));
    co_await record(context, run, source);
  } catch (const Stopped&) {
    run.search.add(source, net::Error{net::ErrorKind::interrupted, "the search was stopped"});
  } catch (const net::Error& error) {
    run.search.add(source, error);
  } catch (const history::Error& error) {
    run.search.complain(error);
  }
}

inline Task<> search_all(Context context, Run run) {
  SourceQueue sources{run.search};
  co_await for_each_source(context, sources, [&](Context worker, const news::Source& source) {
    return search_one(worker, run, source);
  });
}

}  // namespace aggregator
