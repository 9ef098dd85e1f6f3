// What ./workshop export writes is built after the course has gone, and driven by Redis's own
// client.
#include <csignal>

#include "workshop_copy.hpp"

namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

struct Export : Workshop {
  Export() { fs::copy(course_root / "common", root / "common", fs::copy_options::recursive); }

  void SetUp() override {
    if (!exists(root / runtime / "spoilers")) GTEST_SKIP() << "this copy has no answers";
    if (process::run({{"sh", "-c", "command -v redis-cli"}}).status != 0) {
      GTEST_SKIP() << "no redis-cli";
    }
  }

  // Makes one of our answers the learner's, in as many files as it has.
  void adopt(const fs::path& exercise_folder, const std::string& answer) const {
    const fs::path here = root / exercise_folder;
    fs::rename(here / "spoilers", here / "my files");
    std::ofstream{here / "mine.hpp"} << "#include \"my files/" << answer << "\"\n";
  }

  void expect_a_server(const std::string& whose) const {
    const process::Outcome exported = workshop({"export", project});
    ASSERT_EQ(exported.status, 0) << exported.err;
    EXPECT_THAT(exported.out, testing::ContainsRegex(whose));
    fs::remove_all(root);
    const char* const build =  // Unoptimised, which halves the time.
        "cd \"$0\" && cmake -S . -B out -DCMAKE_BUILD_TYPE=None && cmake --build out -j 2";
    const process::Outcome built =
        process::run({{"sh", "-c", build, project}, {}, std::chrono::seconds{240}});
    ASSERT_EQ(built.status, 0) << built.out << built.err;

    process::Child server{{{project / "out/tiny_redis", "0"}, {}, std::chrono::seconds{60}}};
    const std::string greeting = server.read_line().value();
    const auto ask = [&](std::vector<std::string> words) {
      words.insert(words.begin(), {"redis-cli", "-p", greeting.substr(greeting.rfind(':') + 1)});
      return process::run({words}).out;
    };
    EXPECT_EQ(ask({"set", "topic", "space"}), "OK\n");
    EXPECT_EQ(ask({"get", "topic"}), "space\n");
    EXPECT_EQ(ask({"blpop", "jobs", "0.01"}), "\n");
    EXPECT_EQ(ask({"rpush", "jobs", "one"}), "1\n");
    EXPECT_EQ(ask({"blpop", "jobs", "0"}), "jobs\none\n");
    server.signal(SIGTERM);
    EXPECT_EQ(server.finish().status, 0);
  }

  const fs::path loop = "step06_reactor/exercises/loop";
  const fs::path runtime = "labs/runtime/exercise";
  const fs::path project = folder.path() / "my redis";
};

TEST_F(Export, TakesARuntimeOnOurLoop) {
  adopt(runtime, "solution.hpp");
  expect_a_server("loop is ours.*runtime is yours");
}

TEST_F(Export, TakesAnotherDesignOfEachThoughTheyShareAName) {
  adopt(loop, "other_design.hpp");
  adopt(runtime, "other_design.hpp");
  for (const fs::path& each : {loop, runtime}) {
    std::ofstream{root / each / "mine.hpp", std::ios::app} << "struct InBoth {};\n";
  }
  expect_a_server("loop is yours.*runtime is yours");
}

TEST_F(Export, TakesOurRuntimeForOneThatIsUnfinished) {
  adopt(loop, "solution.hpp");
  adopt(runtime, "2.hpp");
  expect_a_server("loop is yours.*runtime is ours");
}

TEST_F(Export, OverwritesNothing) {
  const fs::path file = folder.write("main.cpp", "precious");
  for (const fs::path& place : {file, file.parent_path()}) {
    const process::Outcome outcome = workshop({"export", place});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("overwrites nothing"));
  }
  EXPECT_EQ(rig::content_of(file), "precious");
}

}  // namespace
