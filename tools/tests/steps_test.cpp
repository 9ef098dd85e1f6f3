// The rules that the six steps keep as a text.
#include "runner.hpp"
#include "testing/course.hpp"
#include "testing/files.hpp"

namespace {

using rig::content_of;
using testing::ContainsRegex;

std::string source_of(int step, const std::string& file) {
  return content_of(course_root / step_program(step) / file);
}

TEST(Steps, AFileThatSeveralShareIsTheSameInAll) {
  for (const auto& [stem, first, last] :
       {std::tuple{"socket", 2, 6}, {"fetcher", 2, 5}, {"loop", 3, 5}, {"record", 3, 4}}) {
    for (const std::string& file : {stem + std::string{".hpp"}, stem + std::string{".cpp"}}) {
      for (int step = first + 1; step <= last; ++step) {
        EXPECT_EQ(source_of(step, file), source_of(first, file)) << file << " in step " << step;
      }
    }
  }
}

std::string diff_of(char stage) {
  return process::run({{course_root / "workshop", "diff", {'6', stage}}}).out;
}

TEST(Steps, AStageAddsAtMost200Lines) {
  for (char stage = 'a'; stage <= 'h'; ++stage) {
    const std::string diff = diff_of(stage);
    EXPECT_THAT(rig::count_of("\n+", diff) - rig::count_of("\n+++", diff),
                testing::AllOf(testing::Gt(20), testing::Le(200)))
        << stage;
  }
}

// So a stage holds no file that it does not change, and no line of step 6 arrives unseen.
TEST(Steps, EachFileOfStep6AndOfItsStagesIsTheOutcomeOfADiff) {
  std::string diffs;
  for (char stage = 'a'; stage <= 'h'; ++stage) diffs += diff_of(stage);
  int files = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator{course_root / step_program(6)}) {
    const std::string path = entry.path().lexically_relative(course_root);
    if (!testing::Value(path, testing::MatchesRegex("[^/]+/(reactor/|stages/.+/)?[^/]+pp")) ||
        entry.path().stem() == "socket") {
      continue;
    }
    ++files;
    if (path.ends_with("a_readiness/fetch.hpp")) {  // The first stage's copy of step 5's.
      EXPECT_EQ(content_of(entry), source_of(5, "fetch.hpp"));
      continue;
    }
    EXPECT_EQ(rig::count_of("\n+++ " + path + "\n", diffs), 1) << path;
  }
  EXPECT_GT(files, 40);
}

TEST(Steps, NoneIncludesAnotherStepOrALibraryButTheSystems) {
  for (int step = 1; step <= 6; ++step) {
    for (const auto& file : std::filesystem::directory_iterator{course_root / step_program(step)}) {
      if (!file.path().extension().string().ends_with("pp")) continue;
      std::string source = content_of(file);
      while (source.find("<sys/") != std::string::npos) source.erase(source.find("<sys/"), 5);
      EXPECT_THAT(source, Not(ContainsRegex(R"(#include (<[a-z]+/|<(sqlite3|zlib)|"\.\.|"step))")))
          << file.path();
    }
  }
}

TEST(Demos, FutureTickLetsTheTimerStopTheLoopAndNextTickStarvesIt) {
  EXPECT_THAT(run_built("demo_ticks").out,
              testing::MatchesRegex("future_tick: .*stopped it\nnext_tick: .*given up\n"));
}

}  // namespace
