// Nineteen fetches are started at once, from two hosts. Each takes 100 ms, and draws when it ran.
#pragma once

#include <string>

#include "say.hpp"

namespace unblock_demo {

inline Task<int> fetch(Context context, std::string host) {
  const std::size_t waited = (Clock::now() - began) / 100ms;
  co_await sleep_for(context, 100ms);
  say(host, "  ", std::string(10 * waited, '.'), "##########");
  co_return 0;
}

inline Task<> everything(Context context) {
  HostLimit limit;
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    for (int i = 0; i < 19; ++i) {
      scope.start([&limit, i](Context own) -> Task<> {
        const std::string host = i < 16 ? "aurora" : "beacon";
        co_await limit.run(own, host, [&](const Context& turn) { return fetch(turn, host); });
      });
    }
    co_return;
  });
}

}  // namespace unblock_demo

int main() {
  Reactor reactor;
  run_task(reactor, unblock_demo::everything(Context{reactor}));
}
