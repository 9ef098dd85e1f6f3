// Three tasks sleep for an hour, under a small tree of switches.
#pragma once

#include "say.hpp"

namespace unblock_demo {

inline Task<> doze(Context context, const char* who) {
  try {
    co_await sleep_for(context, 1h);
  } catch (const Stopped&) {
    say("  ", who, " stops");
  }
}

inline Task<> everything(Context context) {
  StopSwitch search{context};
  StopSwitch aurora{search.context()};
  const StopSwitch beacon{search.context()};
  Task<> ann = doze(search.context(), "Ann, under the search's switch,");
  Task<> bob = doze(aurora.context(), "Bob, under aurora's,");
  Task<> cat = doze(beacon.context(), "Cat, under beacon's,");
  for (Task<>* task : {&ann, &bob, &cat}) task->start();

  aurora.request_stop();
  say("aurora.request_stop() has returned");
  co_await sleep_for(context, 100ms);
  search.request_stop();
  say("search.request_stop() has returned");
  for (Task<>* task : {&ann, &bob, &cat}) co_await *task;
}

}  // namespace unblock_demo

int main() {
  Reactor reactor;
  run_task(reactor, unblock_demo::everything(Context{reactor}));
}
