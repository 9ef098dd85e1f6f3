// `./workshop doctor` finds out by trying.
#include "process/scratch_folder.hpp"
#include "testing/course.hpp"

namespace {

using testing::HasSubstr;

// On a system with a shell's usual tools and these, but with neither apt nor Homebrew.
process::Outcome doctor_with(const std::string& tools, const std::string& system = "linux-gnu") {
  const process::ScratchFolder folder;
  const std::string script = R"sh(
    for tool in bash dirname awk sed xargs echo tail mktemp rm grep $2; do
      ln -s "$(type -P "$tool" || type -P true)" "$0/$tool"
    done
    unset CXX CONDA_PREFIX
    OSTYPE=$3 PATH=$0 exec "$1/workshop" doctor
  )sh";
  return process::run({{"bash", "-c", script, folder.path(), course_root, tools, system}});
}

TEST(Doctor, SaysThatThereIsNoCompilerAndGivesFedorasNames) {
  const process::Outcome outcome = doctor_with("dnf");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("There is no c++"), HasSubstr("dnf install gcc-c++"),
                    HasSubstr("libtsan"), HasSubstr("not been tried"), Not(HasSubstr("ok  "))));
}

TEST(Doctor, SendsAMacToApplesToolsAndHomebrew) {
  EXPECT_THAT(doctor_with("", "darwin24").out,
              AllOf(HasSubstr("xcode-select --install"), HasSubstr("Homebrew")));
}

TEST(Doctor, IsNotTakenInByACompilerThatMakesNothing) {
  const process::Outcome outcome =
      process::run({{course_root / "workshop", "doctor"}, {"CXX=false"}});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("NOT YET  CMake"));
}

}  // namespace
