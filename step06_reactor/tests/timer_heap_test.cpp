// The timer heap and the poll timeout, on a clock that the tests make up.
#include "timer_heap.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <memory>
#include <random>
#include <string>

#include "reactor.hpp"

using namespace std::chrono_literals;

namespace {

constexpr Clock::time_point start{1h};

void fire(TimerHeap& timers, Clock::time_point now) {
  while (const Callback callback = timers.take_due(now)) callback();
}

// The same promises as a TimerHeap, kept by searching a list.
struct Model {
  struct Timer {
    Clock::time_point deadline;
    Clock::duration interval;
    std::size_t number;
  };

  auto nearest() {
    return std::min_element(timers.begin(), timers.end(), [](const Timer& a, const Timer& b) {
      return std::pair{a.deadline, a.number} < std::pair{b.deadline, b.number};
    });
  }

  std::optional<Clock::time_point> next_deadline() {
    return timers.empty() ? std::nullopt : std::optional{nearest()->deadline};
  }

  std::vector<std::size_t> fire(Clock::time_point now) {
    std::vector<std::size_t> fired;
    while (!timers.empty() && nearest()->deadline <= now) {
      const auto timer = nearest();
      fired.push_back(timer->number);
      timer->deadline = now + timer->interval;
      if (timer->interval == 0ms) timers.erase(timer);
    }
    return fired;
  }

  std::vector<Timer> timers;
};

}  // namespace

TEST(TimerHeap, AgreesWithASimpleModelUnderRandomOperations) {
  for (unsigned seed = 1; seed <= 30; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    std::mt19937 random{seed};
    TimerHeap timers;
    Model model;
    std::vector<TimerId> ids;
    std::vector<std::size_t> fired;
    Clock::time_point now = start;
    for (int operation = 0; operation < 1000; ++operation) {
      const auto choice = random() % 10;
      if (choice < 4 || ids.empty()) {
        const auto deadline = now + 1ms * (random() % 60);
        const Clock::duration interval = 1ms * (random() % 20 == 0 ? 1 + random() % 9 : 0);
        const std::size_t number = ids.size();
        ids.push_back(timers.add(
            deadline, [&fired, number] { fired.push_back(number); }, interval));
        model.timers.push_back({deadline, interval, number});
      } else if (choice < 9) {
        const std::size_t number =
            ids.size() - 1 - random() % std::min<std::size_t>(ids.size(), 30);
        timers.cancel(ids[number]);
        std::erase_if(model.timers, [&](const auto& timer) { return timer.number == number; });
      } else {
        now += 1ms * (random() % 8);
        fired.clear();
        fire(timers, now);
        ASSERT_EQ(fired, model.fire(now));
      }
      ASSERT_TRUE(timers.next_deadline() == model.next_deadline());
    }
  }
}

TEST(TimerHeap, SlotsDoNotPileUpBehindATimerThatStays) {
  TimerHeap timers;
  timers.add(start, [] {});
  for (int i = 0; i < 1000; ++i) {
    const TimerId id = timers.add(start + 1h, [] {});
    ASSERT_LT(id.slot, 4);
    timers.cancel(id);
  }
}

TEST(TimerHeap, IdsCanBeCompared) {
  TimerHeap timers;
  const TimerId first = timers.add(start, [] {});
  EXPECT_TRUE(first == TimerId{first} && first != TimerId{} &&
              first < timers.add(
                          start, [] {}));
}

TEST(TimerHeap, NeverFiresEarly) {
  TimerHeap timers;
  timers.add(start, [] {});
  EXPECT_FALSE(timers.take_due(start - 1ns));
  EXPECT_TRUE(timers.take_due(start));
}

TEST(TimerHeap, ARepeatingTimerKeepsItsStateAndMayCancelItself) {
  TimerHeap timers;
  TimerId id;
  std::string seen;
  id = timers.add(
      start,
      [&, text = std::string(50, '.')]() mutable {
        text += 'x';
        if (text.size() == 53) timers.cancel(id);
        seen = text;
      },
      1ms);
  for (int turn = 0; turn < 10; ++turn) fire(timers, start + 1ms * turn);
  EXPECT_EQ(seen, std::string(50, '.') + "xxx");
}

TEST(TimerHeap, CancellingDestroysTheCallbackAtOnceAndThatMayCancelOthers) {
  TimerHeap timers;
  const TimerId other = timers.add(start, [] {});
  std::shared_ptr<void> guard{nullptr, [&](void*) { timers.cancel(other); }};
  timers.cancel(timers.add(start + 1s, [guard = std::move(guard)] {}));
  EXPECT_FALSE(timers.next_deadline());
}

TEST(PollTimeout, IsClampedToTheLargestInt) {
  EXPECT_EQ(poll_timeout(false, start + 24h * 30, start), INT_MAX);
}
