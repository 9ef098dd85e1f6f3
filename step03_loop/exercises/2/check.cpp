// The checks of exercise 3.2. The clock stands still until one of their tasks moves it.
#include "exercise/calls.hpp"
#include "kernel/kernel.hpp"
#include "task.hpp"

using namespace std::chrono_literals;

namespace {

// To nap between two looks at the clock is not wrong in itself.
struct StillClock : unblock_checks::Kernel {
  StillClock() {
    on_other_wait = [](const std::string&) {};
  }
};

struct Timers {
  void set(Clock::duration delay, const std::string& name) {
    calls.start(loop, [&] { after(loop, delay, [this, name] { calls.note(name); }); });
  }

  // Moves the clock, and gives the loop twenty rounds. Returns the timers that have fired so far.
  std::string fired_after(Clock::duration time) {
    clock.spend(time);
    go_round(20);
    try {
      loop.run();
    } catch (const Enough&) {
      return calls.so_far();
    }
    check::fail("run() returned while a task was waiting.");
  }

  void go_round(int rounds) {
    loop.add([this, rounds] { rounds == 0 ? throw Enough{} : go_round(rounds - 1); });
  }

  struct Enough {};
  StillClock clock;
  Loop loop;
  Calls calls;
};

CHECK(RunsTheTaskOnceAndFromTheLoopEvenWithNoDelay) {
  Timers timers;
  timers.set(0ms, "task");
  expect_same("What ran", timers.fired_after(1ns), "task");
  expect(timers.loop.is_empty(), "The timer has fired, and still has a task in the queue.");
}

CHECK(IsNeitherEarlyNorLate) {
  Timers timers;
  timers.set(20900us, "task");
  expect_same("What ran after 20.8 ms of 20.9", timers.fired_after(20800us), "");
  expect_same("What ran 1 ms later, counted from the call of after()", timers.fired_after(1ms),
              "task");
}

CHECK(KeepsEachTimerApartAndLetsOtherTasksRun) {
  Timers timers;
  timers.set(1h, "hour");
  timers.set(10ms, "10 ms");
  timers.set(2s, "2 s");
  expect_same("The timers that had fired after 11 ms", timers.fired_after(11ms), "10 ms");
  expect_same("After 2 s more", timers.fired_after(2s), "10 ms, 2 s");
  expect_same("After an hour more", timers.fired_after(1h), "10 ms, 2 s, hour");
}

CHECK(KeepsTheLoopRunningUntilItHasFired) {
  StillClock clock;
  Loop loop;
  bool has_fired = false;
  after(loop, 10ms, [&] { has_fired = true; });
  clock.cost_of_reading_the_clock = 10us;
  loop.run();
  expect(has_fired, "With no other task in the queue, run() returned before the timer fired.");
}

CHECK(LetsWhatTheTaskThrowsComeOutOfRun) {
  StillClock clock;
  Loop loop;
  Calls calls;
  after(loop, 0ms, calls.throwing("the task"));
  clock.spend(1ms);
  expect_same("What happened", calls.run(loop), "the task throws, run() threw it");
  check::pass();
}

}  // namespace
