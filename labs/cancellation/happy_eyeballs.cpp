// A race with a staggered start. The scope sees to the losers.
#include "happy_eyeballs.hpp"

#include <deque>

net::Addresses alternate_families(const net::Addresses& addresses) {
  net::Addresses favoured;
  net::Addresses others;
  for (const net::Address& address : addresses) {
    (address.family() == addresses.front().family() ? favoured : others).push_back(address);
  }
  net::Addresses mixed;
  for (std::size_t i = 0; mixed.size() < addresses.size(); ++i) {
    if (i < favoured.size()) mixed.push_back(favoured[i]);
    if (i < others.size()) mixed.push_back(others[i]);
  }
  return mixed;
}

// Sleeps for the head start. Stopping `pause` ends it early, but never before least_gap.
static Task<> stand_back(const Scope& scope, const StopSwitch& pause, Clock::duration head_start) {
  co_await sleep_for(scope.context(), least_gap);
  try {
    co_await sleep_for(pause.context(), head_start - least_gap);
  } catch (const Stopped&) {
    scope.context().throw_if_stopped();  // If only the pause was stopped, carry on.
  }
}

Task<net::Descriptor> connect_to_any(Context context, net::Addresses addresses,
                                     Clock::duration head_start) {
  net::Descriptor winner;
  std::exception_ptr failure;
  std::deque<StopSwitch> pauses;
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    for (const net::Address& address : addresses) {
      if (!pauses.empty()) co_await stand_back(scope, pauses.back(), head_start);
      StopSwitch& pause = pauses.emplace_back(scope.context());
      scope.start([&](Context attempt) -> Task<> {
        try {
          winner = co_await connect_tcp(attempt, address);
          scope.request_stop();
        } catch (const net::Error&) {
          failure = std::current_exception();
          pause.request_stop();
        }
      });
    }
  });
  if (!winner.is_open()) std::rethrow_exception(failure);
  co_return std::move(winner);
}
