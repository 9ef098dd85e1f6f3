// A few workers in a scope, each of which takes sources until none is left.
// Include it after a runtime, yours or ours: it uses one, and includes none.
#pragma once

#include "source_queue.hpp"

// Awaits visit(context, source) for every source, even after a stop request, unless one throws.
template <class Visit>
Task<> for_each_source(Context context, SourceQueue& sources, Visit visit) {
  const auto work = [&](Context worker) -> Task<> {
    while (const news::Source* source = sources.take()) co_await visit(worker, *source);
  };
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    for (std::size_t i = 0; i < sources.workers(); ++i) scope.start(work);
    co_return;
  });
}
