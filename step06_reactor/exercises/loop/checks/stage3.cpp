// The checks of stage 3: timers.
#include "checks/programs.hpp"
#include "checks/scene.hpp"
#include "exercise/check.hpp"

using namespace std::chrono_literals;
using namespace unblock_checks;

STAGE_CHECK(3, SleepsUntilATimerIsDue) {
  Scene s;
  s.after(1h, "alarm");
  s.run();
}

STAGE_CHECK(3, FiresTheNearestFirstAndTiesInTheOrderSet) {
  Scene s;
  s.after(30ms, "last");
  for (const char* name : {"A", "B", "C", "D", "E", "F"}) s.after(20ms, name);
  s.after(10ms, "first", [&] { s.next_tick("soon"); });
  s.after(10ms, "second", [&] { s.after(5ms, "third"); });
  s.run();
}

STAGE_CHECK(3, RoundsTheWaitUp) {
  Scene s;
  s.after(2400us, "A");
  s.after(3300us, "B");
  s.run();
}

STAGE_CHECK(3, IsNeverEarlyWhenADescriptorWakesIt) {
  Scene s;
  s.after(10ms, "alarm");
  s.serve_times(5, Interest::read, "reader", 1);
  s.becomes(5, POLLIN, 9600us);
  s.run();
}

STAGE_CHECK(3, CountsADelayFromWhenItIsAskedFor) {
  Scene s;
  const auto work_and_set = [&](const char* name) {
    return [&s, name] {
      s.work(7ms);
      s.after(20ms, name);
      s.work(3ms);
    };
  };
  for (const char* name : {"first", "second"}) {
    work_and_set(name)();
    s.run();
  }
  s.next_tick("next tick", work_and_set("A"));
  s.future_tick("future tick", work_and_set("B"));
  s.after(100ms, "timer", work_and_set("C"));
  s.watch(5, Interest::read, "reader", [&] {
    s.drain(5);
    s.after(20ms, "D");
    work_and_set("E")();
    s.future_tick("finish", [&] { s.unwatch(5); });
  });
  s.becomes(5, POLLIN, 200ms);
  s.run();
}

STAGE_CHECK(3, AllowsForTheTimeThatCallbacksTake) {
  Scene s;
  s.after(10ms, "slow", [&] { s.work(30ms); });
  s.after(50ms, "A", [&] { s.work(30ms); });
  s.after(60ms, "B", [&] {
    s.work(30ms);
    s.after(10ms, "C");
  });
  s.run();
}

STAGE_CHECK(3, DoesNotSleepWhenATimerIsOverdue) {
  for (const auto lateness : {40'000us, 1500us, 500us, 0us}) {
    Scene s;
    s.after(10ms, "alarm");
    s.future_tick("slow", [&] { s.work(10ms + lateness); });
    s.run();
    s.after(10ms, "missed");
    s.work(10ms + lateness);
    s.run();
    s.after(-lateness, "past");
    s.run();
  }
}

STAGE_CHECK(3, TakesDescriptorsThenTimersThenFutureTicks) {
  Scene s;
  s.future_tick("tick");
  s.after(0ms, "timer");
  s.serve_times(5, Interest::read, "reader", 1);
  s.becomes(5, POLLIN);
  s.run();
}

STAGE_CHECK(3, RunsATimerThatIsDueThoughANearerOneIsSet) {
  Scene s;
  s.watch(5, Interest::read, "reader", [&] {
    s.drain(5);
    s.after(-1s, "past");
    s.future_tick("finish", [&] { s.unwatch(5); });
  });
  s.becomes(5, POLLIN);
  s.after(0ms, "due");
  s.run();
  s.after(1ms, "setter", [&] { s.after(-1s, "past"); });
  s.after(1ms, "due");
  s.run();
}

STAGE_CHECK(3, GivesTimersTheirTurnAmongTicks) {
  Scene s;
  const Job& alarm = s.after(2ms, "alarm");
  const Callback again = [&] {
    s.work(1ms);
    if (alarm.calls == 0) s.future_tick("again", again);
  };
  s.future_tick("again", again);
  s.run();
}

STAGE_CHECK(3, TakesTheLongestDelays) {
  Scene s;
  s.after(30 * 24h, "month");
  s.after(60 * 24h, "two months");
  s.run();
}

STAGE_CHECK(3, KeepsManyTimersInOrder) {
  Scene s;
  for (int i = 0; i < 120; ++i) s.after(i * 37 % 5 * 300us, "#" + std::to_string(i));
  s.run();
}

// The page allows a loop to oversleep by a millisecond, and so even when no time is left.
STAGE_CHALLENGE(3, DoesNotSleepWhenATimerIsDue) {
  Scene s;
  s.after(0ms, "first", [&] { s.after(0ms, "second"); });
  s.run();
  expect(s.kernel().age() < 1ms,
         "It slept for a millisecond, though a timer was due. A runtime that wakes each task with\n"
         "such a timer would manage a thousand a second. With no time left, the timeout is 0.");
}

STAGE_CHECK(3, MixesInTimersAtRandom) {
  try_random_programs(3, 20);
}
