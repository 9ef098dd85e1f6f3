// What ./workshop does about a build that is copied, incomplete or in use. CMake and apt are stubs.
#include <list>

#include "workshop_copy.hpp"

namespace {

using testing::HasSubstr;
using testing::Not;

struct Building : Workshop {
  Building() {
    create_directory(folder.path() / "stubs");
    stub("apt-get", "");
    stub("dpkg-query", "");
    stub("ninja", "");
    stub("cmake", "echo \"cmake $1\" >&2");
    folder.write("a course/build/build.ninja", "");
    folder.write("a course/build/bin/lab_fibers", "#!/bin/sh\necho the lab runs");
    permissions(root / "build/bin/lab_fibers", std::filesystem::perms::owner_all);
  }

  void stub(const std::string& name, const std::string& script) const {
    permissions(folder.write("stubs/" + name, "#!/bin/sh\n" + script),
                std::filesystem::perms::owner_all);
  }

  process::Command with_stubs(const std::vector<std::string>& words) const {
    stub("id", "echo 0");  // So that it installs without asking, and without sudo.
    process::Command stubbed = command(words);
    const std::string path = (folder.path() / "stubs:").string() + std::getenv("PATH");
    stubbed.environment = {"PATH=" + path, "CONDA_PREFIX=", "BUILD=" + (root / "build").string()};
    return stubbed;
  }
};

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

TEST_F(Building, NeedsNoSpoilers) {
  const std::string script =
      R"(cd "$0" && rm -r build && find . -name spoilers -prune -exec rm -r {} +
      for part in CMakeLists.txt README.md common benchmarks docs; do ln -s "$1/$part" .; done
      cmake -B build -G Ninja >&2 && ninja -C build -n all)";
  const process::Outcome outcome = process::run({{"sh", "-c", script, root, course_root}});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("check_loop.recipe"), Not(HasSubstr("check_loop_wrong"))));
}

}  // namespace
