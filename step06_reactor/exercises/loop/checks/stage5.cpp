// The checks of stage 5: callbacks that change the loop.
#include <utility>
#include <vector>

#include "checks/programs.hpp"
#include "checks/scene.hpp"
#include "exercise/check.hpp"

using namespace std::chrono_literals;
using namespace unblock_checks;

STAGE_CHECK(5, LetsACallbackUnwatchOrReplaceItself) {
  Scene s;
  s.watch(5, Interest::write, "writer",
          [&] { s.watch(5, Interest::read, "reader", [&] { s.unwatch(5); }); });
  s.becomes(5, POLLIN | POLLOUT);
  s.run();
}

STAGE_CHECK(5, LetsATimerCancelItself) {
  Scene s;
  Job* once = &s.after(5ms, "once", [&] { s.cancel(*once); });
  Job* beat = &s.every(10ms, "beat", [&] {
    if (beat->calls == 2) s.cancel(*beat);
  });
  s.after(50ms, "later");
  s.run();
  beat = &s.every(10ms, "beat", [&] { s.next_tick("soon", [&] { s.cancel(*beat); }); });
  s.run();
  beat = &s.every(10ms, "beat", [&] {
    s.cancel(*beat);
    s.after(30ms, "successor");
  });
  s.run();
}

STAGE_CHECK(5, LetsACallbackAddAGreatDealWhileItRuns) {
  Scene s;
  s.use_small_callbacks();
  int next_fd = 10;
  const Callback add_plenty = [&] {
    for (int i = 0; i < 40; ++i) {
      s.watch(next_fd += 7, Interest::read, "quiet");
      s.after(1h, "far");
      s.future_tick("tick");
      s.next_tick("tick");
    }
  };
  s.watch(5, Interest::read, "reader", [&] {
    s.drain(5);
    add_plenty();
  });
  s.becomes(5, POLLIN);
  s.every(10ms, "beat", add_plenty);
  s.after(5ms, "once", add_plenty);
  s.future_tick("future", add_plenty);
  s.next_tick("next", add_plenty);
  s.after(15ms, "tidy", [&] { s.tidy(); });
  s.run();
}

// Whichever of the two descriptors the loop takes first does this to the other.
static void let_the_first_act(Scene& s, const std::function<void(int other)>& act) {
  bool has_acted = false;
  for (const int fd : {5, 6}) {
    s.watch(fd, Interest::read, "reader" + std::to_string(fd), [&, fd] {
      if (std::exchange(has_acted, true)) return;
      s.drain(fd);
      act(5 + 6 - fd);
      s.tidy_later();
    });
    s.becomes(fd, POLLIN);
  }
  s.run();
}

STAGE_CHECK(5, SkipsAReadyDescriptorThatHasJustBeenUnwatched) {
  Scene s;
  let_the_first_act(s, [&](int other) { s.unwatch(other); });
}

STAGE_CHECK(5, SkipsADueTimerThatHasJustBeenCancelled) {
  Scene s;
  Job* victim = nullptr;
  s.after(10ms, "killer", [&] { s.cancel(*victim); });
  victim = &s.after(10ms, "victim");
  s.run();
  victim = &s.after(10ms, "deadline");
  s.watch(5, Interest::read, "reader", [&] { s.tidy(); });
  s.becomes(5, POLLIN, 10ms);
  s.work(10ms);
  s.run();
  victim = &s.every(10ms, "beat");
  s.after(10ms, "killer", [&] { s.cancel(*victim); });
  s.run();
  s.after(10ms, "killer", [&] { s.cancel(*victim); });
  victim = &s.every(10ms, "beat");
  s.run();
}

STAGE_CHECK(5, KeepsOldNewsFromANewSocketWithTheSameNumber) {
  for (const bool watches_twice : {false, true}) {
    Scene s;
    let_the_first_act(s, [&](int other) {
      s.reopen(other);
      s.watch(other, Interest::read, "newcomer");
      if (watches_twice) s.watch(other, Interest::read, "its successor");
    });
  }
}

STAGE_CHECK(5, StillCallsAWatchThatHasJustBeenReplaced) {
  Scene s;
  let_the_first_act(s, [&](int other) { s.watch(other, Interest::read_or_write, "successor"); });
}

using Change = std::function<void(Scene&, std::vector<Job*>& timers)>;

// Three descriptors are ready, three timers are due and a tick is queued. The first callback
// of one kind makes a change, and all the others must be none the worse.
static void change_a_busy_turn(Kind actor, const Change& change) {
  Scene s;
  std::vector<Job*> timers;
  bool has_acted = false;
  const Callback act = [&] {
    if (!std::exchange(has_acted, true)) change(s, timers);
  };
  const auto if_actor = [&](Kind kind) { return kind == actor ? act : Callback{}; };
  for (const int fd : {5, 6, 7}) {
    s.watch(fd, Interest::read, "reader" + std::to_string(fd), if_actor(Kind::watch));
    s.kernel().set(fd, POLLIN);
    timers.push_back(fd == 6 ? &s.every(10ms, "beat", if_actor(Kind::timer))
                             : &s.after(10ms, fd == 5 ? "A" : "B", if_actor(Kind::timer)));
  }
  s.future_tick("tick", [&] { s.future_tick("second turn", [&] { s.tidy(); }); });
  s.work(10ms);
  s.run();
}

STAGE_CHECK(5, LosesNoOtherCallbackWhenOneMakesAChange) {
  std::vector<Change> changes{[](Scene& s, auto&) { s.cancel_nothing(); }};
  for (const int fd : {4, 5, 6, 7}) {
    changes.emplace_back([fd](Scene& s, auto&) { s.unwatch(fd); });
    changes.emplace_back([fd](Scene& s, auto&) { s.watch(fd, Interest::read, "successor"); });
    changes.emplace_back([fd](Scene& s, auto&) {
      s.watch(fd, Interest::read, "successor");
      s.reopen(fd);
      s.watch(fd, Interest::read, "newcomer");
    });
  }
  for (const int i : {0, 1, 2}) {
    changes.emplace_back([i](Scene& s, auto& timers) {
      s.cancel(*timers[i]);
      s.after(1h, "innocent");
      s.cancel(*timers[i]);
    });
  }
  for (const Change& change : changes) {
    change_a_busy_turn(Kind::watch, change);
    change_a_busy_turn(Kind::timer, change);
  }
}

STAGE_CHECK(5, MixesInChangesFromAnyCallbackAtRandom) {
  try_random_programs(5, 40);
}
