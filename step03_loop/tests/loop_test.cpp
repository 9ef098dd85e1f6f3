// The queue's order, and what it owns.
#include "loop.hpp"

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <string>

TEST(Loop, RunsNothingUntilRunIsCalled) {
  Loop loop;
  bool ran = false;
  loop.add([&] { ran = true; });
  EXPECT_FALSE(ran);
  loop.run();
  EXPECT_TRUE(ran);
  EXPECT_TRUE(loop.is_empty());
}

TEST(Loop, ATaskAddedByATaskGoesBehindThoseAlreadyWaiting) {
  Loop loop;
  std::string order;
  loop.add([&] {
    loop.add([&] { order += 'c'; });
    order += 'a';
  });
  loop.add([&] { order += 'b'; });
  loop.run();
  EXPECT_EQ(order, "abc");
}

TEST(Loop, ATaskKeepsItsCapturesWhileItGrowsTheQueue) {
  Loop loop;
  std::string seen;
  loop.add([&, text = std::string(100, 'x')] {
    for (int i = 0; i < 10'000; ++i) loop.add([] {});
    seen = text;
  });
  loop.run();
  EXPECT_EQ(seen, std::string(100, 'x'));
}

TEST(Loop, LetsGoOfATaskBeforeTheNextOneRuns) {
  Loop loop;
  auto owned = std::make_shared<int>();
  const std::weak_ptr<int> watcher = owned;
  bool was_gone = false;
  loop.add([owned = std::move(owned)] {});
  loop.add([&] { was_gone = watcher.expired(); });
  loop.run();
  EXPECT_TRUE(was_gone);
}

TEST(Loop, AnExceptionLeavesRunAndTheOtherTasksStayQueued) {
  Loop loop;
  bool ran = false;
  loop.add([] { throw std::runtime_error{"from a task"}; });
  loop.add([&] { ran = true; });
  EXPECT_THROW(loop.run(), std::runtime_error);
  EXPECT_FALSE(ran);
  loop.run();
  EXPECT_TRUE(ran);
}
