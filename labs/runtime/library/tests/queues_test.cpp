// Queues, semaphores, and the limit for each host.
#include "shared/on_a_loop.hpp"

namespace {

using Queues = OnALoop;

TEST_F(Queues, AnItemThatComesInTheTurnOfAStopRequestIsNotLost) {
  for (const bool is_stopped_first : {true, false}) {
    Queue<int> queue{1};
    StopSwitch stop{unstoppable};
    Task<int> first = queue.pop(stop.context());
    Task<int> second = queue.pop(unstoppable);
    first.start();
    second.start();
    if (is_stopped_first) stop.request_stop();
    queue.try_push(7);
    stop.request_stop();
    reactor.run();
    EXPECT_EQ(is_stopped_first ? second.result() : first.result(), 7);
  }
}

TEST_F(Queues, WhatWasKeptForAWaiterThatIsDestroyedGoesToTheNext) {
  Queue<int> queue{1};
  auto first_pop = started(queue.pop(unstoppable));
  auto second_pop = started(queue.pop(unstoppable));
  queue.try_push(7);
  auto first_push = started(queue.push(unstoppable, 8));
  auto second_push = started(queue.push(unstoppable, 9));
  first_pop.reset();
  const auto then_destroy = [&]() -> Task<int> {
    const int item = co_await *second_pop;
    first_push.reset();
    co_return item;
  };
  EXPECT_EQ(run(then_destroy()), 7);
  EXPECT_EQ(queue.try_pop(), 9);
}

TEST_F(Queues, NobodyOvertakesAWaiterThatHasBeenWoken) {
  Queue<int> queue{2};
  auto early = started(queue.pop(unstoppable));
  queue.try_push(1);
  EXPECT_EQ(queue.try_pop(), std::nullopt);
  queue.try_push(2);
  EXPECT_EQ(run(queue.pop(unstoppable)), 2);
  EXPECT_EQ(early->result(), 1);
}

TEST_F(Queues, AClosedOneGivesWhatItHasAndTakesNoMore) {
  Queue<int> full{1};
  Queue<int> empty{1};
  full.try_push(1);
  auto push = started(full.push(unstoppable, 2));
  auto woken = started(empty.pop(unstoppable));
  auto unwoken = started(empty.pop(unstoppable));
  empty.try_push(3);
  full.close();
  empty.close();
  EXPECT_EQ(run(full.pop(unstoppable)), 1);
  EXPECT_THROW(run(full.pop(unstoppable)), QueueClosed);
  EXPECT_FALSE(full.try_push(4));
  EXPECT_THROW(push->result(), QueueClosed);
  EXPECT_EQ(woken->result(), 3);
  EXPECT_THROW(unwoken->result(), QueueClosed);
}

TEST_F(Queues, WaitersAreToldIfTheirsIsDestroyed) {
  std::optional<Queue<int>> queue{1};
  auto woken = started(queue->pop(unstoppable));
  auto unwoken = started(queue->pop(unstoppable));
  queue->try_push(1);
  queue.reset();
  reactor.run();
  EXPECT_THROW(woken->result(), std::logic_error);
  EXPECT_THROW(unwoken->result(), std::logic_error);
}

TEST_F(Queues, ASemaphoreOfOneIsALockThatGoesRoundInOrder) {
  Semaphore lock{1};
  run_scope([&](Scope& scope) -> Task<> {
    for (const char name : {'a', 'b', 'c'}) {
      scope.start([&, name](Context own) -> Task<> {
        for (int i = 0; i < 2; ++i) {
          co_await lock.acquire(own);
          co_await sleep_for(own, 0ms);
          log += name;
          lock.release();
        }
      });
    }
    co_return;
  });
  EXPECT_EQ(log, "abcabc");
}

TEST_F(Queues, AHostHasSixCallsAtOnceAndIsForgottenWhenIdle) {
  HostLimit limit;
  const auto fetch = [&](Context own) {
    log += '+';
    return sleep_for(own, 1h);
  };
  run_scope([&](Scope& scope) -> Task<> {
    for (int i = 0; i < 9; ++i)
      scope.start([&](Context own) { return limit.run(own, "a", fetch); });
    scope.start([&](Context own) { return limit.run(own, "b", fetch); });
    co_await sleep_for(unstoppable, 1ms);
    EXPECT_EQ(limit.busy_hosts(), 2U);
    scope.request_stop();
  });
  EXPECT_EQ(log, "+++++++");
  EXPECT_EQ(limit.busy_hosts(), 0U);
}

}  // namespace
