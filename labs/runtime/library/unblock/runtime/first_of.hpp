// Whichever of several waits ends first.
#pragma once

#include <tuple>
#include <variant>

#include "scope.hpp"

namespace unblock {

template <class Work>
using ValueOf = typename std::invoke_result_t<Work&, Context>::value_type;

// Empty for a wait that lost. For a Task<> that won, it holds a std::monostate.
template <class Work>
using RaceResult =
    std::optional<std::conditional_t<std::is_void_v<ValueOf<Work>>, std::monostate, ValueOf<Work>>>;

template <class Work>
void enter_race(Scope& scope, Work& work, RaceResult<Work>& result) {
  scope.start([&](Context context) -> Task<> {
    const AtExit stop_the_others{[&] { scope.request_stop(); }};
    if constexpr (std::is_void_v<ValueOf<Work>>) {
      co_await work(context);
      result.emplace();
    } else {
      result.emplace(co_await work(context));
    }
  });
}

// Runs each work(context). When one ends, the others are asked to stop, and waited for. One of them
// may have taken an item already, so each has a place for its value. For the same reason, it throws
// only if none gave a value.
template <class... Works>
Task<std::tuple<RaceResult<Works>...>> first_of(Context context, Works... works) {
  std::tuple<RaceResult<Works>...> results;
  const auto has_a_winner = [](const auto&... result) { return (result.has_value() || ...); };
  const auto race = [&](Scope& scope) -> Task<> {
    std::apply([&](auto&... result) { (enter_race(scope, works, result), ...); }, results);
    co_return;
  };
  try {
    co_await with_scope(context, race);
  } catch (...) {
    if (!std::apply(has_a_winner, results)) throw;
  }
  if (!std::apply(has_a_winner, results)) throw Stopped{};
  co_return std::move(results);
}

}  // namespace unblock
