// The checks of stage 6: rough weather.
#include <cerrno>

#include "checks/programs.hpp"
#include "checks/scene.hpp"
#include "exercise/check.hpp"

using namespace std::chrono_literals;
using namespace unblock_checks;

STAGE_CHECK(6, ReportsHangUpsAndErrors) {
  for (const int events : {POLLHUP, POLLERR, POLLNVAL}) {
    Scene s;
    s.watch(5, Interest::read, "reader", [&] { s.unwatch(5); });
    s.watch(6, Interest::write, "writer", [&] { s.unwatch(6); });
    s.watch(7, Interest::read_or_write, "both", [&] { s.unwatch(7); });
    s.becomes(7, events | POLLIN, 30ms);
    s.becomes(5, events, 10ms);
    s.becomes(6, events, 20ms);
    s.run();
  }
}

STAGE_CHECK(6, SleepsOnlyForWhatIsLeftAfterASignal) {
  Scene s;
  s.watch(5, Interest::read, "reader", [&] { s.drain(5); });
  s.becomes(5, POLLIN);
  s.after(50ms, "alarm", [&] { s.tidy(); });
  for (const auto delay : {10ms, 20ms, 30ms, 40ms}) s.kernel().signal(delay);
  s.run();
  s.after(50ms, "alone");
  s.kernel().signal(10ms);
  s.run();
  s.serve_times(5, Interest::read, "reader", 1);
  s.kernel().signal(10ms);
  s.becomes(5, POLLIN, 20ms);
  s.run();
}

// After EAGAIN, it may throw or try again.
STAGE_CHECK(6, ThrowsIfPollFailsInAnyOtherWay) {
  for (const int error : {ENOMEM, EINVAL, EAGAIN}) {
    Scene s;
    s.watch(5, Interest::read, "reader", [&] {
      s.drain(5);
      s.future_tick("tick");
      s.kernel().fail_next_poll(error);
    });
    s.becomes(5, POLLIN);
    s.after(10ms, "tidy", [&] { s.tidy(); });
    s.run_to_the_end();
  }
}

STAGE_CHECK(6, LetsAnExceptionOutAndLosesNoOtherWork) {
  for (const bool is_odd : {false, true}) {
    Scene s;
    const Callback trouble = [&] { s.throw_trouble(is_odd); };
    s.watch(5, Interest::read, "reader", [&] {
      s.drain(5);
      s.next_tick("soon");
      s.throw_trouble(is_odd);
    });
    s.becomes(5, POLLIN);
    s.next_tick("bad next tick", trouble);
    s.next_tick("good next tick");
    s.future_tick("bad tick", trouble);
    s.future_tick("good tick");
    s.after(10ms, "bad timer", trouble);
    s.after(10ms, "good timer");
    s.every(15ms, "bad beat", trouble);
    s.after(40ms, "tidy", [&] { s.tidy(); });
    s.run_to_the_end();
  }
}

STAGE_CHECK(6, KeepsATimerWithNoDelayForTheNextTurn) {
  for (const auto delay : {0ms, -5ms}) {
    Scene s;
    s.referee().make_new_timers_wait();
    s.watch_a_quiet_descriptor();
    int left = 3;
    const Callback again = [&] { --left > 0 ? void(s.after(delay, "again", again)) : s.tidy(); };
    s.watch(5, Interest::read, "reader", [&] {
      s.drain(5);
      s.after(delay, "again", again);
    });
    s.becomes(5, POLLIN);
    s.run();
  }
}

STAGE_CHECK(6, RepeatsOnceInATurnAtMost) {
  for (const auto interval : {0ms, -5ms, 1ms}) {
    Scene s;
    s.referee().make_new_timers_wait();
    s.watch_a_quiet_descriptor();
    const Job* beat = &s.every(interval, "beat", [&] {
      s.work(2ms);
      if (beat->calls == 4) s.tidy();
    });
    s.after(2ms, "other");
    s.run();
  }
}

STAGE_CHECK(6, LetsNoNewTimerHoldUpOneThatIsDue) {
  Scene s;
  s.referee().make_new_timers_wait();
  s.watch(5, Interest::read, "reader", [&] {
    s.drain(5);
    s.after(-1s, "new");
  });
  s.becomes(5, POLLIN);
  s.after(1ms, "due", [&] { s.after(-1s, "newer"); });
  s.after(1ms, "due too");
  s.after(10ms, "tidy", [&] { s.tidy(); });
  s.work(2ms);
  s.run();
}

STAGE_CHECK(6, StopsAtTheEndOfTheTurnAndCanRunAgain) {
  Scene s;
  s.watch(5, Interest::read, "reader", [&] {
    s.drain(5);
    s.stop();
    s.next_tick("soon");
    s.future_tick("later");
  });
  s.becomes(5, POLLIN);
  s.after(0ms, "timer");
  s.future_tick("tick");
  s.after(10ms, "stopper", [&] { s.stop(); });
  s.after(1h, "tidy", [&] { s.tidy(); });
  for (int i = 0; i < 3; ++i) s.run();
  const Job* later = nullptr;
  s.future_tick("stopper", [&] {
    later = &s.future_tick("later");
    s.stop();
  });
  s.future_tick("tick");
  s.run();
  expect(later->calls == 0, "later ran, but it belongs to the turn after the one that stopped.");
  s.run();
}

STAGE_CHECK(6, ForgetsAStopFromBeforeTheRunButNotOneFromItsFirstTick) {
  Scene s;
  s.stop();
  s.after(10ms, "alarm");
  s.run();
  s.after(10ms, "too late");
  s.next_tick("stopper", [&] { s.stop(); });
  s.watch_a_quiet_descriptor();
  s.run();
  s.stop();
  s.after(1h, "tidy", [&] { s.tidy(); });
  s.future_tick("stops and throws", [&] {
    s.stop();
    s.throw_trouble();
  });
  s.run();
  s.run();
}

STAGE_CHECK(6, MixesInRoughWeatherAtRandom) {
  try_random_programs(6, 30);
}
