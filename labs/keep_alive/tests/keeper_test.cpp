// lab_keeper from outside, with real children; and the worker that restarts itself.
#include <csignal>

#include "shared/back_off.hpp"
#include "testing/course.hpp"

using namespace std::chrono_literals;

namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

// Stops the keeper when its children have printed so many lines. Returns those, and then its log.
std::string keep(std::vector<std::string> words, const std::string& script, int lines) {
  words.insert(words.begin(), programs / "lab_keeper");
  words.insert(words.end(), {"--", "sh", "-c", script});
  process::Child keeper{{words, {}, 60s}};
  std::string printed;
  while (lines-- > 0) printed += keeper.read_line().value() + ' ';
  keeper.signal(SIGTERM);
  // This reads to the end of the output, which any process that was left behind would hold open.
  const process::Outcome outcome = keeper.finish();
  EXPECT_FALSE(outcome.hit_time_limit);
  EXPECT_EQ(outcome.status, 0);
  return printed + outcome.err;
}

TEST(Keeper, SaysWhyEachEndedAndBacksOff) {
  EXPECT_THAT(keep({}, "echo up; exit 3", 4), ContainsRegex("status 3.*100 ms.*200 ms.*400 ms"));
  EXPECT_THAT(keep({}, "echo up; kill -9 $$", 2), HasSubstr("was killed by signal 9"));
}

TEST(Keeper, RetiresPolitelyAtMaxAgeWithoutBackingOff) {
  const std::string log =
      keep({"--max-age=0.4"}, "trap 'echo bye; exit 0' TERM; echo up; sleep 600 & wait", 5);
  EXPECT_THAT(log,
              ContainsRegex("^up bye up bye up .*status 0.*on retiring; next in 100 ms.*100 ms"));
}

TEST(Keeper, LeavesNoneBehindThoughTheyIgnoreSigtermAndHaveChildren) {
  EXPECT_THAT(
      keep({"--instances=3", "--grace=0.1"}, "trap '' TERM; echo $INSTANCE; sleep 600 & wait", 3),
      ContainsRegex("^([123] ){3}(.*signal 9){3}"));
}

TEST(Keeper, StopsCleanlyWhenItsLogsReaderHasGone) {
  const char* script = R"({ "$0" -- true 2>&1; echo "status $?" >&2; } | head -n 1)";
  EXPECT_EQ(process::run({{"sh", "-c", script, programs / "lab_keeper"}, {}, 60s}).err,
            "status 0\n");
}

TEST(Keeper, UnderNohupItAndItsWorkersOutliveAHangUp) {
  process::Child keeper{
      {{"nohup", programs / "lab_keeper", "--", "sh", "-c", "kill -HUP $$; echo up"}, {}, 60s}};
  for (int life = 1; life <= 3; ++life) {
    ASSERT_EQ(keeper.read_line(), "up");
    keeper.signal(SIGHUP);
  }
  keeper.signal(SIGTERM);
  EXPECT_EQ(keeper.finish().status, 0);
}

TEST(Keeper, GivesUpOnACommandThatHasNeverStarted) {
  const process::Outcome outcome = run_built("lab_keeper", {"--", "/no/such/program"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot run /no/such/program"));
}

TEST(BackOff, StopsDoublingAtItsCeiling) {
  BackOff back_off{300ms};
  for (const auto pause : {100ms, 200ms, 300ms, 300ms}) EXPECT_EQ(back_off.next(), pause);
}

TEST(Phoenix, KeepsItsProcessIdAndLosesItsMemory) {
  process::Child phoenix{{{programs / "demo_phoenix"}}};
  const std::string life = ": process " + std::to_string(phoenix.pid()) + ", with 0 things";
  EXPECT_THAT(phoenix.finish().out, ContainsRegex("1" + life + ".*threw.*2" + life + ".*3" + life));
}

TEST(Pitfall, NothingInAProcessSurvivesSigkill) {
  const process::Outcome outcome = run_pitfall("killed");
  EXPECT_EQ(outcome.out, "working\n");
  EXPECT_EQ(outcome.status, 128 + SIGKILL);
}

}  // namespace
