// What the checks say of a sanitizer's report.
#include "testing/course.hpp"

namespace {

using testing::ContainsRegex;

std::string complaint_of(const std::string& exercise, const std::string& bug) {
  return process::run({{programs / ("../exercises/check_" + exercise + "_wrong")}, {"BUG=" + bug}})
      .out;
}

TEST(Checks, CutASanitizersReportToItsOwnFramesAndEndWithAdvice) {
  const std::string complaint = complaint_of("3_1", "dangles");
  EXPECT_THAT(complaint, ContainsRegex("heap-use-after-free\n(    at [a-z]+.cpp:[0-9]+\n)+"
                                       "  It was freed\n    at wrong.cpp:[0-9]+\n"));
  EXPECT_THAT(complaint, testing::EndsWith("has outlived what it refers to.\n"));
  EXPECT_LT(rig::count_of("\n", complaint), 25);
}

TEST(Checks, NameOnePlaceForALeak) {
  const std::string complaint = complaint_of("4_1", "owns_itself");
  EXPECT_EQ(rig::count_of("It was allocated\n    at wrong.cpp:", complaint), 1) << complaint;
}

}  // namespace
