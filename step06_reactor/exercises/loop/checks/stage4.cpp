// The checks of stage 4: cancelling and repeating.
#include <vector>

#include "checks/programs.hpp"
#include "checks/scene.hpp"
#include "exercise/check.hpp"

using namespace std::chrono_literals;
using namespace unblock_checks;

STAGE_CHECK(4, NeitherRunsNorWaitsForACancelledTimer) {
  Scene s;
  s.cancel(s.after(1h, "never"));
  s.run();
  Job& middle = s.after(20ms, "middle");
  Job& last = s.after(1h, "last");
  s.after(20ms, "twin");
  s.after(10ms, "first", [&] { s.cancel(middle); });
  s.after(30ms, "third", [&] { s.cancel(last); });
  s.run();
}

STAGE_CHECK(4, GivesNoTimerTheDefaultId) {
  Scene s;
  s.cancel_nothing();
  s.after(10ms, "first");
  s.cancel_nothing();
  s.run();
}

STAGE_CHECK(4, IgnoresAnIdWhoseTimerHasGone) {
  Scene s;
  Job& fired = s.after(10ms, "fired");
  s.run();
  Job& cancelled = s.after(10ms, "cancelled");
  s.cancel(cancelled);
  s.after(10ms, "innocent");
  s.cancel(cancelled);
  s.cancel(fired);
  s.run();
  for (int i = 0; i < 300; ++i) {
    s.after(1ms, "innocent");
    s.cancel(cancelled);
    s.run();
  }
}

STAGE_CHECK(4, RepeatsUntilCancelledByItsFirstId) {
  Scene s;
  Job& beat = s.every(10ms, "beat");
  s.after(35ms, "enough", [&] { s.cancel(beat); });
  s.run();
  for (const char* name : {"once", "once too"})
    s.after(10ms, name);  // In the places that are free.
  s.after(50ms, "last");
  s.run();
}

STAGE_CHECK(4, DoesNotMakeUpForMissedRepeats) {
  for (const auto busy : {100ms, 20ms}) {
    Scene s;
    Job& beat = s.every(10ms, "beat");
    s.after(5ms, "slow", [&] { s.work(busy); });
    s.after(busy + 8ms, "enough", [&] { s.cancel(beat); });
    s.run();
    expect(beat.calls == 1, "beat ran " + std::to_string(beat.calls) +
                                " times in a burst. A late timer runs once, "
                                "and its next deadline\nmust be in the future.");
  }
}

STAGE_CHECK(4, TakesADelayThatMeansNever) {
  Scene s;
  Job& never = s.after(Clock::duration::max(), "never");
  s.after(1h, "enough", [&] { s.cancel(never); });
  s.run();
  Job& alone = s.after(Clock::duration::max(), "never");
  s.watch(5, Interest::read, "reader", [&] {
    s.drain(5);
    s.cancel(alone);
    s.tidy_later();
  });
  s.becomes(5, POLLIN, 2h);
  s.run();
}

STAGE_CHECK(4, KeepsTheRestInOrderWhenManyAreCancelled) {
  Scene s;
  std::vector<Job*> timers;
  timers.reserve(150);
  for (int i = 0; i < 150; ++i) {
    timers.push_back(&s.after(10ms + i * 7919 % 50 * 1ms, "#" + std::to_string(i)));
  }
  s.after(1ms, "canceller", [&] {
    for (int i = 0; i < 75; ++i) s.cancel(*timers[i * 31 % 150]);
  });
  s.run();
}

STAGE_CHECK(4, MixesInCancelsAndRepeatsAtRandom) {
  try_random_programs(4, 20);
}
