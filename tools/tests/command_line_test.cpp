// How ./workshop reads its command line.
#include <regex>
#include <set>

#include "stubbed_tools.hpp"

namespace {

using testing::HasSubstr;
using testing::StartsWith;

struct WorkshopWords : Building {
  // Makes a program that prints its name and its words.
  void pretend_built(const std::string& program) const {
    permissions(folder.write("a course/build/bin/" + program, "#!/bin/sh\necho ${0##*/} \"$@\""),
                std::filesystem::perms::owner_all);
  }
};

std::set<std::string> matches(const std::string& pattern, const std::string& text) {
  const std::regex regex{pattern};
  return {std::sregex_token_iterator{text.begin(), text.end(), regex, 1}, {}};
}

TEST_F(WorkshopWords, EveryCommandHasHelpThatBuildsAndInstallsNothing) {
  stub("apt-get", "echo installing >&2");
  std::string scripts;
  for (const auto& file : std::filesystem::directory_iterator{root / "tools/workshop"}) {
    if (file.path().extension() == ".sh") scripts += rig::content_of(file);
  }
  std::set<std::string> commands = matches(R"(\ncommand_(\w+)\(\))", scripts);
  ASSERT_GT(commands.size(), 20);
  commands.erase("help");
  const std::string list = workshop({"--help"}).out;
  for (const std::string& name : commands) {
    EXPECT_THAT(list, HasSubstr("\n  " + name + ' '));
    const process::Outcome outcome = process::run(with_stubs({name, "3", "--help"}));
    EXPECT_EQ(outcome.status, 0) << name;
    EXPECT_THAT(outcome.out, StartsWith("./workshop " + name + ' '));
    EXPECT_EQ(outcome.err, "") << name;
  }
}

TEST_F(WorkshopWords, HelpHasEachOptionThatTheJudgeTakes) {
  for (const char* name : {"check", "debug", "hint", "mark", "reset", "solution"}) {
    const std::string help = workshop({"help", name}).out + "--help";
    const process::Outcome judge = run_built("judge", {root, name, "--help"});
    EXPECT_EQ(matches("(--[a-z-]+)", judge.out + "--help"), matches("(--[a-z-]+)", help)) << name;
  }
}

TEST_F(WorkshopWords, HelpAddsTheOptionsOfAProgramThatIsBuilt) {
  pretend_built("step04_callbacks");
  EXPECT_THAT(workshop({"run", "4", "--mine", "-h"}).out, HasSubstr("step04_callbacks --help"));
  EXPECT_EQ(workshop({"run", "4", "--", "--help", "--mine"}).out,
            "step04_callbacks -- --help --mine\n");
}

TEST_F(WorkshopWords, ALessonMayBeNamedByItsFolder) {
  for (const auto& [name, program] : std::vector<std::pair<std::string, std::string>>{
           {"step03_loop", "step03_loop"},
           {"./step03_loop/", "step03_loop"},
           {"step3", "step03_loop"},
           {"step06_reactor/stages/a_readiness/", "step06a_readiness"},
           {"labs/keep_alive/", "lab_keeper"}}) {
    pretend_built(program);
    EXPECT_EQ(workshop({"run", name, "space"}).out, program + " space\n");
  }
  EXPECT_EQ(workshop({"diff", "step03_loop"}).out, workshop({"diff", "3"}).out);
  EXPECT_EQ(workshop({"run", "step07"}).status, 2);
}

TEST_F(WorkshopWords, MineMayStandAnywhereAndIsRefusedWhereThereIsNoAnswer) {
  remove(root / "build/bin/judge");
  pretend_built("judge");
  pretend_built("step04_callbacks_mine");
  for (const std::vector<std::string>& words :
       {std::vector<std::string>{"run", "4", "space", "--mine"}, {"run", "--mine", "4", "space"}}) {
    EXPECT_THAT(workshop(words).out,
                testing::EndsWith("program 4.1 step04_callbacks\nstep04_callbacks_mine space\n"));
  }
  EXPECT_EQ(workshop({"run", "fibers", "--mine"}).status, 2);
}

TEST(Workflow, RunsEveryPartOfTheTests) {
  const auto listed =
      matches(R"(\nparts=\((.*)\))", rig::content_of(course_root / "tools/workshop/parts.sh"));
  ASSERT_EQ(listed.size(), 1);
  EXPECT_THAT(rig::content_of(course_root / ".github/workflows/tests.yml"),
              HasSubstr('[' + std::regex_replace(*listed.begin(), std::regex{" "}, ", ") + ']'));
}

}  // namespace
