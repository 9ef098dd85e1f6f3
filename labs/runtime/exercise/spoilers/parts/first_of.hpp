// Whichever of two waits ends first. If both end, it gives both, since either may have taken an
// item.
#pragma once

#include <optional>
#include <tuple>
#include <utility>

// A std::optional<T>, if work(context) gives a Task<T>.
template <class Work>
using OutcomeOf = std::optional<decltype(std::declval<Work&>()(std::declval<Context>()).result())>;

template <class F, class G>
Task<std::tuple<OutcomeOf<F>, OutcomeOf<G>>> first_of(Context context, F f, G g) {
  OutcomeOf<F> a;
  OutcomeOf<G> b;
  try {
    co_await with_scope(context, [&](Scope& scope) -> Task<> {
      scope.start([&](Context own) -> Task<> {
        a.emplace(co_await f(own));
        scope.request_stop();
      });
      scope.start([&](Context own) -> Task<> {
        b.emplace(co_await g(own));
        scope.request_stop();
      });
      co_return;
    });
  } catch (...) {
    if (!a && !b) throw;
  }
  if (!a && !b) throw Stopped{};  // Each was stopped by a switch of its own.
  co_return std::tuple{std::move(a), std::move(b)};
}
