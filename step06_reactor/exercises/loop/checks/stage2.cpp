// The checks of stage 2: watching, with poll.
#include <climits>

#include "checks/programs.hpp"
#include "checks/scene.hpp"
#include "exercise/check.hpp"

using namespace std::chrono_literals;
using namespace unblock_checks;

STAGE_CHECK(2, SleepsInPollUntilADescriptorIsReadable) {
  Scene s;
  s.serve_times(5, Interest::read, "reader", 1);
  s.becomes(5, POLLOUT);
  s.becomes(5, POLLIN | POLLOUT, 1h);
  s.run();
}

STAGE_CHECK(2, AsksForJustWhatIsWanted) {
  Scene s;
  s.serve_times(7, Interest::write, "writer", 1);
  s.serve_times(5, Interest::read_or_write, "both", 1);
  s.serve_times(0, Interest::read, "keyboard", 1);
  s.serve_times(2000, Interest::read_or_write, "high", 1);
  s.becomes(7, POLLOUT, 10ms);
  s.becomes(5, POLLIN | POLLOUT, 20ms);
  s.becomes(0, POLLIN, 20ms);
  s.becomes(2000, POLLOUT, 30ms);
  s.run();
}

STAGE_CHECK(2, CallsBackInEveryTurnUntilUnwatched) {
  Scene s;
  s.serve_times(5, Interest::read, "reader", 3);
  s.becomes(5, POLLIN);
  s.run();
}

STAGE_CHECK(2, ReplacesAWatchThatIsMadeAgain) {
  for (const Interest before : {Interest::write, Interest::read, Interest::read_or_write}) {
    for (const Interest now : {Interest::read, Interest::write, Interest::read_or_write}) {
      Scene s;
      s.watch(5, before, "old");
      s.future_tick("change", [&] { s.serve_times(5, now, "new", 1); });
      s.becomes(5, POLLIN | POLLOUT, 10ms);
      s.run();
    }
  }
}

STAGE_CHECK(2, IgnoresAnUnwatchOfWhatIsNotWatched) {
  Scene s;
  s.unwatch(0);
  s.serve_times(5, Interest::read, "reader", 1);
  s.watch(6, Interest::read, "gone");
  for (const int fd : {6, 6, 4, 900, -1, -2, INT_MIN, 100'000}) s.unwatch(fd);
  s.becomes(5, POLLIN, 10ms);
  s.run();
}

STAGE_CHECK(2, SharesEachTurnBetweenDescriptorsAndTicks) {
  Scene s;
  int left = 3;
  const Callback again = [&] { --left > 0 ? void(s.future_tick("again", again)) : s.tidy(); };
  s.future_tick("again", again);
  s.future_tick("other");
  for (const int fd : {5, 6}) {
    s.watch(fd, Interest::read, "reader" + std::to_string(fd), [&] {
      s.next_tick("soon");
      s.future_tick("later");
    });
    s.becomes(fd, POLLIN);
  }
  s.run();
}

STAGE_CHECK(2, PollsOnceATickHasWatchedSomething) {
  Scene s;
  s.becomes(5, POLLIN);
  s.future_tick("A", [&] {
    s.serve_times(5, Interest::read, "reader", 1);
    s.future_tick("B");
  });
  s.run();
}

STAGE_CHECK(2, WatchesAnyNumberOfDescriptors) {
  Scene s;
  s.becomes(40'000, POLLIN);
  for (int fd = 0; fd < 1100; ++fd) {
    s.watch(fd, Interest::read, "reader" + std::to_string(fd));
    if (fd % 4 == 3) s.kernel().set(fd, POLLIN);
  }
  s.watch(40'000, Interest::read, "highest", [&] {
    for (int fd = 3; fd < 1100; fd += 4) s.drain(fd);
    s.drain(40'000);
    s.tidy_later();
  });
  s.run();
}

STAGE_CHECK(2, MixesInWatchesAtRandom) {
  try_random_programs(2, 15);
}
