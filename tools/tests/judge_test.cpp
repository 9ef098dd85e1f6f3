// Verdicts depend on an answer's text and on nothing else, for one learner and for a class.
#include <array>
#include <regex>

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

TEST_F(Judge, ShowsPrintsAndTheLineOfASpinForTheFailedCheckAlone) {
  answer_with(loop_that(R"(if (tasks_.size() > 2) puts("passing"); else { )"
                        R"(std::signal(SIGALRM, SIG_IGN); for (;;) puts("\033[2Jhere"); })"));
  const process::Outcome outcome = workshop({"check", "3.1"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, ContainsRegex("  ok .*FAILED.*it prints: .*here.*It was at mine.cpp:4"));
  EXPECT_THAT(outcome.out, AllOf(Not(HasSubstr("passing")), Not(HasSubstr("\033"))));
  EXPECT_LT(outcome.out.size(), 2000);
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

TEST_F(Judge, MarksEachAnswerOnItsOwnInTheOrderGiven) {
  const std::vector<std::array<std::string, 3>> answers{
      {"=right.cpp", solution, "'=right.cpp,solved,1,1,([0-9]+),\\1,"},
      {"a \"b\", <c>.txt", "prose", R"("a ""b"", <c>.txt",does not compile,0,1,0,[1-9].*error.*)"},
      {"exits.cpp", solution + "int early = (std::exit(0), 0);", ".*wrong,0,1,0,.*ends before.*"},
      {"hangs.cpp", solution + "#include <unistd.h>\nint early = pause();", ".*never reaches.*"},
      {"babbles.cpp", loop_that("") + "int early = [] { for (;;) puts(\"x\"); return 0; }();",
       ".*wrong.*never reaches.*"},
      {"grows.cpp", loop_that("for (;;) new std::string(9999, 'x');"), ".*wrong,0,1,0,.*"},
      {"late.cpp", loop_that("if (tasks_.size() > 2) return;"),
       ".*wrong,0,1,[1-9].*runs nothing.*"},
      {"borrows.cpp", "#include \"../../loop.cpp\"", ".*wrong.*includes step03_loop/loop.cpp"},
      {"peeks.cpp", "#define F \"spoilers/wrong.cpp\"\n#include F",
       ".*wrong.*includes .*spoilers.*"}};
  process::Command mark = command({"mark", "3.1", "--csv=csv", "--junit=xml", "--feedback=for"});
  mark.words.insert(mark.words.begin(), {"sh", "-c", "cd \"$0\" && exec \"$@\"", folder.path()});
  for (const auto& [name, text, row] : answers)
    mark.words.push_back(folder.write(name, text).filename());
  const process::Outcome outcome = process::run(mark);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, ContainsRegex("right.cpp +solved.*exits.cpp +wrong.*peeks.cpp +wrong"));
  EXPECT_THAT(outcome.err, HasSubstr("[9/9]"));
  EXPECT_FALSE(exists(mine));

  std::ifstream csv{folder.path() / "csv"};
  std::string line;
  std::getline(csv, line);
  EXPECT_EQ(line, "file,verdict,stages_passed,stages,checks_passed,checks,first_failure");
  for (const auto& [name, text, row] : answers) {
    std::getline(csv, line);
    EXPECT_TRUE(std::regex_match(line, std::regex{row})) << line;
  }
  const std::string xml = content_of(folder.path() / "xml");
  EXPECT_EQ(rig::count_of("<testsuite ", xml), answers.size());
  EXPECT_EQ(rig::count_of("failures=\"0\"", xml), 1);
  EXPECT_THAT(xml, HasSubstr("name=\"a &#34;b&#34;, &#60;c&#62;.txt\""));
  EXPECT_THAT(content_of(folder.path() / "for/6-grows.cpp.txt"),
              ContainsRegex("all the memory.*It was at grows.cpp:4"));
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

TEST_F(Judge, TheRuntimeStandsOnTheLearnersLoopJustWhileThatIsSolved) {
  const fs::path loop = root / "step06_reactor/exercises/loop";
  const fs::path runtime = root / "labs/runtime/exercise";
  std::ofstream{runtime / "mine.hpp"} << content_of(root / "labs/coroutines/task.hpp");
  std::ofstream{loop / "mine.hpp"} << "#include \"own.hpp\"\n";
  std::ofstream{loop / "own.hpp"} << "prose";
  EXPECT_THAT(workshop({"check", "runtime.1"}).out, ContainsRegex("On our loop.*is solved"));

  std::ofstream{loop / "own.hpp"} << content_of(loop / "spoilers/other_design.hpp");
  EXPECT_THAT(workshop({"check", "runtime.1"}).out, ContainsRegex("On your own loop.*is solved"));
  EXPECT_EQ(workshop({"run", "runtime.1", "--mine"}).status, 0);
}

TEST_F(Judge, DebugStopsInTheLearnersFileAndThenAtTheFailure) {
  if (process::run({{"sh", "-c", "command -v gdb"}}).status != 0) GTEST_SKIP() << "it needs gdb";
  answer_with(loop_that("int answer = 42; if (answer > 0) return;"));
  process::Command debug = command({"debug", "3.1"});
  debug.words.insert(debug.words.begin(), {"sh", "-c", "printf 'continue\\nbt\\n' | \"$@\"", "sh"});
  EXPECT_THAT(process::run(debug).out,
              ContainsRegex("FAILED.*Loop::add.*this=.*mine.cpp:7.*SIGABRT.*check.cpp:"));
}

}  // namespace
