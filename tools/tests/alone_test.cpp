// What the pages say can be built by itself, can be.
#include "runner.hpp"
#include "workshop_copy.hpp"

namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

// Unoptimised, which is the quickest way.
TEST(Steps, EachConfiguresAloneAndTheLastBuildsAndRuns) {
  for (int step = 1; step <= 6; ++step) {
    const process::ScratchFolder out;
    const auto configured =
        process::run({{"cmake", "-S", course_root / step_program(step), "-B", out.path(), "-GNinja",
                       "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG="}});
    ASSERT_EQ(configured.status, 0) << configured.err;
    if (step < 6) continue;
    const auto built = process::run({{"ninja", "-j2", "-C", out.path(), "step06_reactor"}});
    ASSERT_EQ(built.status, 0) << built.out;
    EXPECT_EQ(process::run({{out.path() / "bin/step06_reactor", "--slow=0"}}).status, 0);
  }
}

TEST(Demos, TheLibraryFreeOnesBuildWithABareCompilerAndFetchThreeFeeds) {
  const process::ScratchFolder folder;
  const std::string demo = folder.path() / "demo";
  for (const char* file :
       {"step01_blocking/demos/blocking.cpp", "step02_nonblocking/demos/loop_inside.cpp",
        "step02_nonblocking/demos/loop_outside.cpp"}) {
    ASSERT_EQ(process::run({{"c++", "-std=c++20", course_root / file, "-o", demo}}).status, 0);
    const auto outcome = run_built("unblock", {"newsroom", "--", demo, "{port}"});
    EXPECT_EQ(outcome.status, 0);
    for (const std::string agency : {"aurora", "beacon", "comet"}) {
      EXPECT_THAT(outcome.out, ContainsRegex(agency + ": 1[0-9][0-9][0-9] bytes")) << file;
    }
  }
}

}  // namespace
