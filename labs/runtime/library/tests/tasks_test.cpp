// Tasks, the run queue and the tree. Tests are built unoptimised, so no tail call helps here.
#include "shared/on_a_loop.hpp"

namespace {

using Tasks = OnALoop;

Task<int> one() {
  co_return 1;
}

TEST_F(Tasks, DoNothingUntilTheyAreStartedAndHaveNoResultUntilTheyEnd) {
  const auto seven = [&]() -> Task<int> {
    log += "started";
    co_await sleep_for(unstoppable, 1ms);
    co_return 7;
  };
  Task<int> task = seven();
  EXPECT_EQ(log, "");
  task.start();
  EXPECT_THROW(task.result(), std::logic_error);
  EXPECT_EQ(run(std::move(task)), 7);
}

TEST_F(Tasks, AWaiterMayBeDestroyedBeforeATaskThatIsOwnedElsewhere) {
  Task<> work = sleep_for(unstoppable, 1ms);
  const auto wait = [&]() -> Task<> { co_await work; };
  wait().start();
  reactor.run();
  EXPECT_TRUE(work.is_done());
}

TEST_F(Tasks, MisuseThrowsWhereItHappens) {
  Task<> nap = sleep_for(unstoppable, 1ms);
  const auto wait = [&]() -> Task<> { co_await nap; };
  const auto first = started(wait());
  EXPECT_THROW(started(wait())->result(), std::logic_error);
  auto number = started(one());
  number->result();
  EXPECT_THROW(number->result(), std::logic_error);
  const auto nest = [&]() -> Task<> {
    co_await nap;
    EXPECT_THROW(run_task(reactor, one()), std::logic_error);
    Reactor other;
    run_task(other, sleep_for({other}, 1ms));
    co_await sleep_for(unstoppable, 1ms);
  };
  reactor.run();
  run_task(reactor, nest());
}

Task<int> count_down(Context context, int from) {
  if (from == 0) {
    co_await sleep_for(context, 1ms);
    co_return 0;
  }
  co_return 1 + co_await count_down(context, from - 1);
}

TEST_F(Tasks, ADeepRecursionOverflowsTheStackNeitherGoingDownNorComingUp) {
  EXPECT_EQ(run_task(reactor, count_down(unstoppable, 100'000)), 100'000);
}

TEST_F(Tasks, TheLoopHasATurnWithinTheBudgetWhateverATaskAwaits) {
  Queue<int> queue{Scheduler::budget * std::size_t{4}};
  Semaphore permits{Scheduler::budget * std::size_t{4}};
  const std::vector<std::function<Task<>()>> operations{
      []() -> Task<> { co_return; }, [&] { return queue.push(unstoppable, 1); },
      [&] { return permits.acquire(unstoppable); },
      [&] { return with_scope(unstoppable, [](Scope&) -> Task<> { co_return; }); }};
  for (const auto& operation : operations) {
    const auto count_until_a_turn = [&]() -> Task<int> {
      bool has_had_a_turn = false;
      reactor.future_tick([&] { has_had_a_turn = true; });
      int count = 0;
      while (!has_had_a_turn) {  // NOLINT(bugprone-infinite-loop): the tick ends it.
        co_await operation();
        ++count;
      }
      co_return count;
    };
    EXPECT_LE(run_task(reactor, count_until_a_turn()), 2 * Scheduler::budget);
  }
}

TEST_F(Tasks, NoNoticeIsLostBetweenATestAndATaskThatWaitsWhateverIsLeftOfTheBudget) {
  for (int spent = 0; spent < 3 * Scheduler::budget; ++spent) {
    Condition changed;
    const auto wait = [&](Context own) -> Task<> { co_await changed.wait(own); };
    const auto notify = [&](Context) -> Task<> { co_return changed.notify_one(); };
    const auto body = [&](Scope& scope) -> Task<> {
      for (int i = 0; i < spent; ++i) co_await one();
      scope.start(notify);
      co_await wait(unstoppable);
    };
    ASSERT_NO_THROW(run_task(reactor, with_scope(unstoppable, body))) << spent;
  }
}

TEST_F(Tasks, AThousandHandOffsCostNoTimerAndFewTurns) {
  struct Counter : Observer {
    void on_timer(Callback&, Clock::duration, bool) override { ++timers; }
    void before_wait(int) override { ++turns; }
    int timers = 0;
    int turns = 0;
  } counter;
  reactor.observe(&counter);
  Queue<int> queue{1};
  run_scope([&](Scope& scope) -> Task<> {
    scope.start([&](Context own) -> Task<> {
      for (int i = 0; i < 1000; ++i) co_await queue.push(own, i);
    });
    for (int i = 0; i < 1000; ++i) co_await queue.pop(unstoppable);
  });
  reactor.observe(nullptr);
  EXPECT_EQ(counter.timers, 0);
  EXPECT_LT(counter.turns, 50);
}

TEST_F(Tasks, ASleepOfNoTimeGivesTheLoopATurnAndTheLongestNeverEnds) {
  const auto endless = started(sleep_for(root.context(), std::chrono::hours::max()));
  reactor.future_tick([&] { log += "turn"; });
  run_task(reactor, sleep_for(unstoppable, std::chrono::hours::min()));
  EXPECT_EQ(log, "turn");
  run_task(reactor, sleep_for(unstoppable, 2ms));
  EXPECT_FALSE(endless->is_done());
}

constexpr int first_line = __LINE__;
Task<> take_one(Context context, Queue<int>& queue) {
  co_await queue.pop(context);
}
Task<> get_stuck(Context context, AsyncSocket& socket, Queue<int>& queue) {
  co_await socket.read(context);
  const auto body = [&](Scope& scope) -> Task<> {
    scope.start([&](Context own) { return take_one(own, queue); });
    co_await take_one(context, queue);
  };
  co_await with_scope(context, body);
}

TEST_F(Tasks, ADeadlockIsReportedWithTheTreeThoughASocketHasBeenWatched) {
  auto ends = connected_pair();
  AsyncSocket socket{reactor, std::move(ends[0])};
  ends[1].close();
  Queue<int> queue{1};
  const auto at = [](int line) {
    return ", at tasks_test.cpp:" + std::to_string(first_line + line) + '\n';
  };
  const std::string popping = "  - take_one waits for an item from a queue" + at(2);
  EXPECT_THAT([&] { run_task(reactor, get_stuck(unstoppable, socket, queue)); },
              testing::ThrowsMessage<std::runtime_error>(
                  testing::EndsWith("\n- get_stuck waits for the tasks of its scope" + at(10) +
                                    popping + "      awaited by get_stuck" + at(8) + popping)));
  EXPECT_EQ(task_tree(), "");
}

}  // namespace
