// Running other programs.
#include "process/process.hpp"

#include <gtest/gtest.h>

#include <csignal>

TEST(Process, KeepsItsArgumentsWholeAndItsOutputsApart) {
  const process::Outcome outcome =
      process::run({{"sh", "-c", R"(echo "$0"; echo "$NOTE" >&2; exit 3)", "a  $b"}, {"NOTE=c"}});
  EXPECT_EQ(outcome.out, "a  $b\n");
  EXPECT_EQ(outcome.err, "c\n");
  EXPECT_EQ(outcome.status, 3);
}

TEST(Process, IsKilledAtItsTimeLimitAndNoSooner) {
  EXPECT_EQ(process::run({{"sleep", "0.05"}, {}, std::chrono::minutes{1}}).status, 0);
  const auto outcome = process::run({{"sleep", "100"}, {}, std::chrono::milliseconds{20}});
  EXPECT_TRUE(outcome.hit_time_limit);
  EXPECT_EQ(outcome.status, 128 + SIGKILL);
}

TEST(Process, HasNoIdToSignalOnceItHasFinished) {
  process::Child child{{{"true"}}};
  EXPECT_GT(child.pid(), 0);
  child.finish();
  EXPECT_THROW(child.pid(), std::logic_error);
  EXPECT_THROW(child.finish(), std::logic_error);
}

TEST(Process, OneThatCannotStartIsAnError) {
  EXPECT_THROW(process::run({{"/no/such/program"}}), std::system_error);
}
