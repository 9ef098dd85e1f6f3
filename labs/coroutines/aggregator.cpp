// Runs runtime/search.hpp, which works on any runtime, on ours.
#include "aggregator.hpp"

#include "cancellation/scope.hpp"
#include "runtime/search.hpp"

Task<> search_all(Context context, app::Search& search, Recorder& recorder, Connect connect) {
  const auto download = [connect](const Context& own, const auto& request, auto timeout) {
    return fetch_within(own, request, timeout, connect);
  };
  return aggregator::search_all(std::move(context), {search, recorder, download});
}
