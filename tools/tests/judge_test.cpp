// Verdicts depend on an answer's text and on nothing else, for one learner and for a class.
#include "testing/server.hpp"
#include "workshop_copy.hpp"

namespace {

namespace fs = std::filesystem;
using rig::content_of;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

using Judge = Workshop;

TEST_F(Judge, GoesByTheTextAndNotByTheDate) {
  answer_with("\xEF\xBB\xBF" + solution);
  EXPECT_EQ(workshop({"check", "3.1"}).status, 0);
  answer_with("This is not C++.");
  last_write_time(mine, last_write_time(mine) - std::chrono::hours{24});
  const process::Outcome outcome = workshop({"check", "3.1"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr(mine.string() + ":1:1: error"), HasSubstr("not build")));
}

TEST_F(Judge, TellsAPrintAtItsPlaceInTheStory) {
  const fs::path file = folder.write("loop.hpp", R"(#include <cstdio>
      struct Reactor {
        void future_tick(Callback) { std::printf("no newline"); }
        void run() { std::fputs("an error\n", stderr); }
      };)");
  const std::string story = workshop({"check", "loop", "--file", file}).out;
  EXPECT_THAT(story, ContainsRegex("future_tick[^\n]*\n +it prints: no newline\n.*"
                                   "run\\(\\)\n +it prints: an error\n[^\n]*run\\(\\) returns"));
}

TEST_F(Judge, RunsTheAnswersPresentTextAndTellsEditorsOfIt) {
  answer_with(loop_that("puts(\"my own\"); fflush(stdout); std::_Exit(7);"));
  const process::Outcome outcome = workshop({"run", "3", "--mine", "--slow=0"});
  EXPECT_EQ(outcome.status, 7) << outcome.err;
  answer_with("prose");
  EXPECT_EQ(workshop({"run", "3", "--mine", "--slow=0"}).status, 1);

  const fs::path list = root / "build/compile_commands.json";
  std::ofstream{list} << "[{}]";
  workshop({"check", "3.1"});
  workshop({"check", "3.1"});
  EXPECT_EQ(rig::count_of("\"file\":", content_of(list)), 1);
  EXPECT_THAT(content_of(list), AllOf(HasSubstr(mine.string()), Not(HasSubstr("cmake_pch"))));
}

TEST_F(Judge, ASaveDuringACheckIsJudgedInItsPlace) {
  std::ofstream{exercise / "next.txt"} << "prose";
  const std::string save =
      "std::rename(\"" + (exercise / "next.txt").string() + "\", \"" + mine.string() + "\");";
  answer_with(loop_that(save));
  EXPECT_EQ(workshop({"check", "3.1"}).status, 1);
  EXPECT_EQ(content_of(mine), "prose");
}

TEST_F(Judge, HeadersBesideAnAnswerAreItsOwnAndTheTeachersAreNot) {
  std::ofstream{exercise / "run.hpp"} << solution;
  const fs::path theirs = folder.write("theirs.cpp", "#include \"run.hpp\"\n");
  EXPECT_THAT(workshop({"check", "3.1", "--file", theirs}).out,
              HasSubstr("it includes step03_loop/exercises/1/run.hpp"));
  std::ofstream{exercise / "run.hpp"} << "prose";
  folder.write("run.hpp", solution);
  EXPECT_EQ(workshop({"check", "3.1", "--file", theirs}).status, 0);
}

TEST_F(Judge, AMissedChallengeIsShownAndFailsNothing) {
  answer_with(solution +
              "#include \"exercise/check.hpp\"\nCHALLENGE(Flies) { expect(false, \"It fell.\"); }");
  const process::Outcome outcome = workshop({"check", "3.1"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, ContainsRegex("missed  flies.*It fell.*is solved"));
}

TEST_F(Judge, AllThatSolutionPrintsCanBePasted) {
  if (!has_spoilers) GTEST_SKIP();
  answer_with(workshop({"solution", "3.1"}).out);
  EXPECT_EQ(workshop({"check", "3.1"}).status, 0);
}

}  // namespace
