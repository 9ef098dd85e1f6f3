// The queue of work for threads.
#include "background/pool.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <future>
#include <string>
#include <thread>

namespace {

TEST(Pool, FinishWaitsForAJobThatHasBegun) {
  std::string log;
  std::promise<void> has_begun;
  background::Pool pool{1};
  pool.post([&] {
    has_begun.set_value();
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
    log += "slow";
  });
  has_begun.get_future().wait();
  pool.finish();
  EXPECT_EQ(log, "slow");
}

}  // namespace
