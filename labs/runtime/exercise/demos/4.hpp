// Three agencies are asked at once. The second time, one of them fails.
#pragma once

#include "say.hpp"

namespace unblock_demo {

inline Task<int> ask(Context context, const char* agency, int milliseconds, bool fails) {
  const char* ending = " is cut short";
  const AtExit report{[&] { say("  ", agency, ending); }};
  co_await sleep_for(context, milliseconds * 1ms);
  ending = fails ? " fails" : " answers";
  if (fails) throw std::runtime_error{"beacon is down"};
  co_return 10;
}

inline Task<> search(Context context, bool beacon_fails) {
  int articles = 0;  // The children may borrow this, since none of them outlives the scope.
  try {
    co_await with_scope(context, [&](Scope& scope) -> Task<> {
      const auto start = [&](const char* agency, int milliseconds, bool fails) {
        scope.start([=, &articles](Context own) -> Task<> {
          const int found = co_await ask(own, agency, milliseconds, fails);
          articles += found;
        });
      };
      start("aurora", 100, false);
      start("beacon", 200, beacon_fails);
      start("comet", 600, false);
      co_return;
    });
    say("the scope returns, with ", articles, " articles");
  } catch (const std::exception& error) {
    say("the scope throws: ", error.what());
  }
}

}  // namespace unblock_demo

int main() {
  Reactor reactor;
  for (const bool fails : {false, true})
    run_task(reactor, unblock_demo::search(Context{reactor}, fails));
}
