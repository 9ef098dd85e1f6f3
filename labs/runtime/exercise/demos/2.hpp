// Three sleeps at once, and then a million awaits that need none.
#pragma once

#include "say.hpp"

namespace demo {

inline Task<int> ask(Context context, const char* agency, int milliseconds) {
  co_await sleep_for(context, milliseconds * 1ms);
  say(agency, " answers");
  co_return milliseconds;
}

inline Task<int> one() {
  co_return 1;
}

inline Task<> everything(Context context) {
  Task<int> aurora = ask(context, "aurora", 300);
  Task<int> beacon = ask(context, "beacon", 100);
  Task<int> comet = ask(context, "comet", 200);
  for (Task<int>* task : {&aurora, &beacon, &comet}) task->start();
  int sum = co_await aurora;
  sum += co_await beacon;
  sum += co_await comet;
  say("one after another, that would have taken ", sum, " ms");

  int count = 0;
  while (count < 1'000'000) count += co_await one();
  say(count, " awaits, and the stack has not overflowed");
}

}  // namespace demo

int main() {
  Reactor reactor;
  run_task(reactor, demo::everything(Context{reactor}));
}
