// What needs step 6's own reactor: the waits that take no Context, and a count of poller calls.
#include "coroutines/waits.hpp"

#include "coroutines/io.hpp"
#include "on_a_loop.hpp"
#include "step06_reactor/tests/noting_poller.hpp"
#include "testing/course.hpp"
#include "testing/server.hpp"

namespace {

struct Waits : OnALoop {
  Task<int> after(Clock::duration delay, int value) {
    log += "start ";
    const AtExit note{[this] { log += "end "; }};
    co_await Sleep{reactor, delay};
    if (value < 0) throw std::range_error{"negative"};
    co_return value;
  }
};

TEST_F(Waits, WhenAllOverlapsThemAndKeepsEachOutcomeInItsPlace) {
  std::vector<Task<int>> tasks;
  tasks.push_back(after(3ms, 1));
  tasks.push_back(after(1ms, -1));
  std::vector<Task<int>> done = run(when_all(std::move(tasks)));
  EXPECT_EQ(log, "start start end end ");
  EXPECT_EQ(done[0].result(), 1);
  EXPECT_THROW(done[1].result(), std::range_error);
}

TEST_F(Waits, ATimeoutDestroysTheWorkOrIsCancelledByIt) {
  EXPECT_THROW(run(with_timeout(reactor, 1ms, after(1h, 7))), net::Error);
  EXPECT_EQ(log, "start end ");
  EXPECT_EQ(run(with_timeout(reactor, 1h, after(1ms, 7))), 7);
}

TEST(PollerCalls, ADownloadTellsThePollerAFewThingsHoweverManyItsReads) {
  const rig::Server dripping{rig::drip_a_feed};
  Notes notes;
  Reactor reactor{std::make_unique<NotingPoller>(notes)};
  run_task(reactor, fetch({reactor}, dripping.request()));
  EXPECT_LE(notes.changes, 4);
}

TEST(Pitfall, TheCapturesAreGoneWhenTheCoroutineRuns) {
  EXPECT_THAT(run_pitfall("dead_captures").err, testing::HasSubstr("stack-use-after-return"));
}

}  // namespace
