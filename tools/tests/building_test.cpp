// What ./workshop builds, and what it does about a build that is copied, incomplete or in use.
#include <list>

#include "stubbed_tools.hpp"

namespace {

using testing::HasSubstr;
using testing::Not;

TEST_F(Building, AFailedInstallIsNotCalledBuilt) {
  stub("apt-get", "exit 100");
  const process::Outcome outcome = process::run(with_stubs({"build", "--all"}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("could not install"), Not(HasSubstr("Built"))));
}

TEST_F(Building, SaysWhyAPartWasLeftOutAndNoticesWhenItNeedNotBe) {
  folder.write("a course/build/left_out.txt",
               "fibers a lab, since this is not installed\n"
               "check_completions a lab, since that is not installed\n");
  EXPECT_THAT(process::run(with_stubs({"run", "fibers"})).err, HasSubstr("since this is not"));
  const process::Outcome check = process::run(with_stubs({"check", "completions"}));
  EXPECT_EQ(check.status, 2);
  EXPECT_THAT(check.err, HasSubstr("since that is not"));
  EXPECT_EQ(check.out, "");

  stub("cmake", ": >\"$BUILD/left_out.txt\"");
  EXPECT_EQ(process::run(with_stubs({"run", "fibers"})).out, "the lab runs\n");
}

TEST_F(Building, ABuildThatWasCopiedIsConfiguredAgain) {
  for (const std::filesystem::path& home : {root, course_root}) {
    folder.write("a course/build/CMakeCache.txt", "CMAKE_HOME_DIRECTORY:INTERNAL=" + home.string());
    const std::string said = process::run(with_stubs({"run", "fibers"})).err;
    EXPECT_EQ(said.find("Configuring") != std::string::npos, home != root) << said;
  }
}

TEST_F(Building, BuildsTakeTurns) {
  stub("cmake", R"(mkdir "$BUILD/busy" && sleep 0.2 && rmdir "$BUILD/busy")");
  std::list<process::Child> runs;
  for (int i = 0; i < 3; ++i) runs.emplace_back(with_stubs({"run", "fibers"}));
  for (process::Child& run : runs) EXPECT_EQ(run.finish().status, 0);
}

TEST_F(Building, NeedsNoSymbolicLinksAndIsNotHeldUpByABuildThatDied) {
  stub("ln", "exit 1");
  const std::string ended = process::run({{"sh", "-c", "printf %s $(uname -n).$$"}}).out;
  const std::filesystem::path claim = folder.write("a course/build/building." + ended, "");
  EXPECT_EQ(process::run(with_stubs({"run", "fibers"})).out, "the lab runs\n");
  EXPECT_FALSE(exists(claim));
}

// What `./workshop test NAME` would build in this very build.
std::string built_for(const std::string& name) {
  const std::string script = R"(
      . "$0/tools/workshop/steps.sh"; . "$0/tools/workshop/test.sh"
      root=$0 build=${1%/bin}
      choose_tests "$2" && targets_for "$build" "${chosen[@]}" -LE "$left_to_all" | xargs echo)";
  return ' ' + process::run({{"bash", "-c", script, course_root, programs, name}}).out;
}

TEST(Choosing, AStepNeedsItsProgramsAndItsExercisesAndNoOthers) {
  for (const char* name : {"3", "step03_loop/"}) {
    EXPECT_THAT(built_for(name),
                AllOf(HasSubstr(" step03_loop_tests"), HasSubstr(" step03_loop "),
                      HasSubstr(" contract_tests"), HasSubstr("check_3_2_solution"),
                      Not(testing::ContainsRegex("step0[^3]|lab_|_wrong|_starter"))));
  }
}

TEST(Choosing, ALabAnExerciseAFolderAndThePagesNeedOnlyTheirOwn) {
  EXPECT_THAT(built_for("keep_alive"), AllOf(HasSubstr("demo_phoenix"), Not(HasSubstr("step0"))));
  EXPECT_THAT(built_for("3.2"), testing::MatchesRegex("( check_3_2_s[a-z]+)+\n"));
  EXPECT_EQ(built_for("common/json"), " json_tests\n");
  if (exists(programs / "check_pages")) {
    EXPECT_EQ(built_for("pages"), " check_pages pages_tests\n");
  }
}

}  // namespace
