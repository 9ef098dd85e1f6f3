// Verdicts on claims, from samples that are made up, so that nothing is timed.
#include "harness/table.hpp"

#include <gtest/gtest.h>

static std::string verdict(const std::string& row, const std::string& counter, double least,
                           double most) {
  using bench::Seconds;
  const std::vector<bench::Row> rows{
      {"job/new",
       {{Seconds{9}, {{"cpu", 1}}}, {Seconds{1}, {{"cpu", 5}}}, {Seconds{2}, {{"cpu", 3}}}},
       {}},
      {"job/old", {{Seconds{4}, {{"cpu", 2}}}}, {}},
      {"job/broken", {}, "a fetch failed"}};
  const auto ratio = [&](const bench::Median& median) {
    return median(row, counter) / median("job/old", counter);
  };
  return bench::draw_claims(rows, {{"It is quick.", "the ratio", ratio, least, most}});
}

TEST(Claim, GivesItsSentenceTheRatioOfMediansAndWhetherItHeld) {
  EXPECT_EQ(verdict("job/new", "time_ms", 0, 0.6),
            "\nIt is quick.\n  Held: the ratio is 0.50, and should be at most 0.6.\n");
  EXPECT_EQ(verdict("job/new", "cpu", 0, 0.6),
            "\nIt is quick.\n  DID NOT HOLD: the ratio is 1.50, and should be at most 0.6.\n");
  EXPECT_EQ(verdict("job/new", "cpu", 2, 3),
            "\nIt is quick.\n  DID NOT HOLD: the ratio is 1.50, and should be 2 to 3.\n");
}

TEST(Claim, HasNoVerdictIfARowFailedOrWasNotRun) {
  for (const char* row : {"job/broken", "job/absent"}) {
    EXPECT_EQ(verdict(row, "time_ms", 0, 9), "\nIt is quick.\n  Not measured.\n");
  }
}
