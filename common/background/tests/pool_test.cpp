// The queue of work for threads.
#include "background/pool.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <future>
#include <string>
#include <thread>

namespace {

TEST(Pool, SkipsAJobThatIsWithdrawnAndFinishWaitsForOneThatHasBegun) {
  std::string log;
  std::promise<void> may_begin;
  std::promise<void> has_reached_the_last;
  background::Pool pool{1};
  pool.post([&] { may_begin.get_future().wait(); });
  const background::Pool::Ticket unwanted = pool.post([&] { log += "withdrawn "; });
  pool.post([&] {
    has_reached_the_last.set_value();
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
    log += "slow";
  });
  pool.withdraw(unwanted);
  may_begin.set_value();
  has_reached_the_last.get_future().wait();
  pool.finish();
  EXPECT_EQ(log, "slow");
}

}  // namespace
