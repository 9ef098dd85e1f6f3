// A heart beats every 100 ms while a slow call is made: on the loop's thread, and then off it.
#pragma once

#include <thread>

#include "say.hpp"

namespace unblock_demo {

inline int slow_lookup() {
  std::this_thread::sleep_for(350ms);
  return 42;
}

inline Task<> beat(Context context) {
  while (true) {
    co_await sleep_for(context, 100ms);
    say("  beat");
  }
}

inline Task<> look_up(Context context, bool uses_a_thread) {
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    scope.start([](const Context& own) { return beat(own); });
    say(uses_a_thread ? "run_blocking(slow_lookup)" : "slow_lookup()");
    int answer = 0;
    if (uses_a_thread) {
      answer = co_await run_blocking(context, [] { return slow_lookup(); });
    } else {
      answer = slow_lookup();
    }
    say("it gives ", answer);
    scope.request_stop();
  });
}

}  // namespace unblock_demo

int main() {
  Reactor reactor;
  for (const bool uses : {false, true})
    run_task(reactor, unblock_demo::look_up(Context{reactor}, uses));
}
