// The checks of stage 1: the queue.
#include "checks/programs.hpp"
#include "checks/scene.hpp"
#include "exercise/check.hpp"

using namespace unblock_checks;

STAGE_CHECK(1, RunsFutureTicksOnceEachInOrder) {
  Scene s;
  for (const char* name : {"A", "B", "C"}) s.future_tick(name);
  s.run();
}

STAGE_CHECK(1, ReturnsWhenNothingIsLeftAndCanRunAgain) {
  Scene s;
  s.run();
  s.future_tick("A");
  s.run();
  s.future_tick("B");
  s.run();
}

STAGE_CHECK(1, RunsWhatACallbackQueues) {
  Scene s;
  s.future_tick("A", [&] { s.future_tick("C"); });
  s.future_tick("B");
  s.run();
}

STAGE_CHECK(1, RunsNextTicksBeforeAnythingElse) {
  Scene s;
  s.future_tick("A", [&] {
    s.next_tick("N2", [&] { s.next_tick("N4"); });
    s.next_tick("N3");
  });
  s.future_tick("B", [&] { s.next_tick("N5"); });
  s.next_tick("N1");
  s.run();
  s.next_tick("alone");
  s.run();
}

STAGE_CHECK(1, LetsATickQueueAGreatMany) {
  Scene s;
  s.use_small_callbacks();
  s.future_tick("A", [&] {
    for (int i = 0; i < 1100; ++i) s.future_tick("future");
  });
  s.next_tick("B", [&] {
    for (int i = 0; i < 1100; ++i) s.next_tick("next");
  });
  s.run();
}

STAGE_CHECK(1, RunsALongChainInLittleStack) {
  Scene s;
  int left = 1200;
  const Callback again = [&] {
    if (--left > 600) s.future_tick("again", again);
    if (left > 0 && left <= 600) s.next_tick("again", again);
  };
  again();
  s.run();
}

STAGE_CHECK(1, MixesTicksAtRandom) {
  try_random_programs(1, 5);
}
