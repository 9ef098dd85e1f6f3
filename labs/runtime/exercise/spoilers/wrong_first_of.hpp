// The last part of wrong.hpp: first_of.
//
// Stage 10.
// - loser_runs_on: stops the other wait
// - drops_late_value: keeps both values
// - error_beats_value: throws only if neither
// - stop_beats_value: though its caller is stopped
#pragma once

#include <optional>
#include <utility>

template <class T>
Task<> race(Scope& scope, auto& work, std::optional<T>& value) {
  T given = co_await work(scope.context());
  if (!bug("drops_late_value") || !scope.stop.flag->is_up) value.emplace(std::move(given));
  if (!bug("loser_runs_on")) scope.request_stop();
}

template <class F, class G, class A = decltype(std::declval<F>()(std::declval<Context>()).result()),
          class B = decltype(std::declval<G>()(std::declval<Context>()).result())>
Task<std::pair<std::optional<A>, std::optional<B>>> first_of(Context context, F f, G g) {
  std::pair<std::optional<A>, std::optional<B>> both;
  try {
    co_await with_scope(context, [&](Scope& scope) {
      scope.start([&](const Context&) { return race(scope, f, both.first); });
      return race(scope, g, both.second);
    });
  } catch (const Stopped&) {
    if (bug("stop_beats_value") || !(both.first || both.second)) throw;
  } catch (...) {
    if (bug("error_beats_value") || !(both.first || both.second)) throw;
  }
  co_return both;
}
