// A desk takes stories from whichever of two queues has one. Once, both get one in the same turn.
#pragma once

#include <string>

#include "say.hpp"

namespace unblock_demo {

using Stories = Queue<std::string>;

inline Task<> report(Context context, Stories& home, Stories& abroad) {
  co_await sleep_for(context, 100ms);
  abroad.try_push("a summit");
  co_await sleep_for(context, 100ms);
  home.try_push("a flood");
  abroad.try_push("an election");
}

inline Task<> edit(Context context, Stories& home, Stories& abroad) {
  const auto from_home = [&](const Context& own) { return home.pop(own); };
  const auto from_abroad = [&](const Context& own) { return abroad.pop(own); };
  for (int round = 1; round <= 2; ++round) {
    const auto [near, far] = co_await first_of(context, from_home, from_abroad);
    say("home: ", near.value_or("nothing"), "; abroad: ", far.value_or("nothing"));
  }
  say("still queued: ", abroad.try_pop().value_or("nothing"));
}

}  // namespace unblock_demo

int main() {
  Reactor reactor;
  unblock_demo::Stories home{4};
  unblock_demo::Stories abroad{4};
  Task<> reporter = unblock_demo::report(Context{reactor}, home, abroad);
  reporter.start();
  run_task(reactor, unblock_demo::edit(Context{reactor}, home, abroad));
}
