// The checks of stage 7: captures that call the loop, and everything at once.
#include <vector>

#include "checks/programs.hpp"
#include "checks/scene.hpp"
#include "exercise/check.hpp"
#include "exercise/leaks.hpp"

using namespace std::chrono_literals;
using namespace unblock_checks;

// Each of these adds a callback, and sees to it that the loop will have to destroy it.
using Ending = std::function<Job&(Scene&)>;

static std::vector<Ending> ways_to_end() {
  const auto watch_until = [](const std::function<void(Scene&)>& end, bool by_itself) -> Ending {
    return [=](Scene& s) -> Job& {
      by_itself ? s.becomes(5, POLLIN) : void(s.future_tick("closer", [&s, end] { end(s); }));
      return s.watch(5, Interest::read, "reader", [&s, end] { end(s); });
    };
  };
  const auto unwatch = [](Scene& s) { s.unwatch(5); };
  const auto replace = [](Scene& s) {
    s.drain(5);
    s.watch(5, Interest::read, "successor");
  };
  const auto cancelled_after = [](Clock::duration delay) -> Ending {
    return [=](Scene& s) -> Job& {
      Job& beat = s.every(2ms, "beat");
      s.kernel().set(8, POLLIN, delay);
      s.watch(8, Interest::read, "closer", [&] {
        s.unwatch(8);
        s.cancel(beat);
      });
      return beat;
    };
  };
  return {watch_until(unwatch, false),
          watch_until(unwatch, true),
          watch_until(replace, false),
          watch_until(replace, true),
          cancelled_after(1ms),
          cancelled_after(3ms),
          [](Scene& s) -> Job& { return s.after(1ms, "alarm"); },
          [](Scene& s) -> Job& { return s.future_tick("tick"); },
          [](Scene& s) -> Job& { return s.next_tick("tick"); }};
}

// The captures remove their own callback again, and then all that is left. A container may empty
// itself in another way when it has only one entry, so they are tried with and without company.
static void let_captures_clear_up(const Ending& add, bool has_company) {
  Scene s;
  Job& job = add(s);
  if (has_company) {
    for (const int fd : {4, 6}) s.watch(fd, Interest::read, "partner");
    Job& deadline = s.after(1h, "deadline");
    s.on_release(deadline, [&] { s.cancel(deadline); });
  }
  s.on_release(job, [&] {
    if (job.kind == Kind::watch) s.unwatch(job.fd);
    if (job.kind == Kind::timer) s.cancel(job);
    s.tidy();
  });
  s.run();
  s.after(10ms, "last");
  s.run();
}

STAGE_CHECK(7, LetsCapturesCallTheLoopAsTheyAreDestroyed) {
  check::allow(60s);
  check::overlook_leaks();
  // In a trial of its own, so that even a crash can be followed by its cause.
  const check::Verdict verdict = check::run_trial([] {
    for (const Ending& add : ways_to_end()) {
      for (const bool has_company : {false, true}) let_captures_clear_up(add, has_company);
    }
  });
  expect(verdict.passed,
         verdict.account +
             "\n\nThe likely cause: a callback was destroyed inside a container's erase, clear or\n"
             "assignment, and its captures re-entered that container while it was half changed.\n"
             "Move the callback to a local variable, finish the change, and only then let it go.");
}

STAGE_CHECK(7, KeepsFiveHundredTimersInOrderWhileHalfAreCancelled) {
  Scene s;
  std::vector<Job*> timers(500);
  for (int i = 0; i < 500; ++i) {
    timers[i] = &s.after(i * 7919 % 100 * 1ms, "#" + std::to_string(i), [&, i] {
      s.cancel(*timers[(i * 31 + 7) % 500]);
      if (i % 10 == 0) s.after(i % 7 * 1ms, "extra");
    });
  }
  for (int i = 0; i < 500; i += 3) s.cancel(*timers[i]);
  s.run();
}

STAGE_CHECK(7, KeepsEveryPromiseInRandomPrograms) {
  try_random_programs(7, 25);
}
