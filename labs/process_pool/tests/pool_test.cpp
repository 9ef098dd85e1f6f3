// lab_pool from outside, with real children.
#include <csignal>

#include "history/database.hpp"
#include "process/scratch_folder.hpp"
#include "testing/course.hpp"
#include "testing/files.hpp"
#include "testing/server.hpp"

namespace {

using rig::content_of;
using rig::count_of;
using testing::HasSubstr;

struct Pool : testing::Test {
  process::Command command(int count, int max, std::vector<std::string> words) const {
    words.insert(words.begin(), {programs / "lab_pool", "--count", std::to_string(count), "--max",
                                 std::to_string(max), "--ledger", ledger, "--log", log, "--"});
    return {words, {}, std::chrono::seconds{60}};
  }
  int run(int count, int max, const std::string& script) const {
    return process::run(command(count, max, {"sh", "-c", script, folder.path()})).status;
  }
  std::string sql(const char* text) const {
    const history::Database database{ledger, false};
    history::Statement statement{database, text};
    statement.next_row();
    return statement.text(0).value_or("null");
  }

  process::ScratchFolder folder;
  std::filesystem::path ledger = folder.path() / "ledger.db";
  std::filesystem::path log = folder.path() / "log";
};

TEST_F(Pool, RunsEachJobOnceAndFillsItsLimitButNeverPassesIt) {
  // The first five wait for each other. Each job then says how many it sees.
  ASSERT_EQ(run(30, 5, R"(cd "$0"; touch in.$JOB_NUMBER seen.$JOB_NUMBER
      until [ -e seen.5 ]; do sleep 0.01; done
      echo "job $JOB_NUMBER."; set -- in.*; [ $# -le 5 ] && rm in.$JOB_NUMBER)"),
            0);
  for (int job = 1; job <= 30; ++job) {
    EXPECT_EQ(count_of("job " + std::to_string(job) + ".", content_of(log)), 1);
  }
  EXPECT_EQ(sql("SELECT count(DISTINCT number) FROM jobs "
                "WHERE exit_status = 0 AND pid > 0 AND finished_at >= started_at"),
            "30");
}

TEST_F(Pool, KeepsLinesWholeAndWaitsForOutputThatOutlivesTheChild) {
  EXPECT_EQ(run(4, 4, "printf one; sleep 0.05; echo ' line'; (sleep 0.1; printf late >&2) &"), 0);
  EXPECT_THAT(content_of(log), testing::MatchesRegex("(one line\n|late\n){8}"));
}

TEST_F(Pool, PassesArgumentsAsTheyAreAndAppendsToItsFiles) {
  for (int i = 0; i < 2; ++i) process::run(command(1, 1, {"echo", "$HOME; *", "--max"}));
  EXPECT_EQ(content_of(log), "$HOME; * --max\n$HOME; * --max\n");
  EXPECT_EQ(sql("SELECT count(*) FROM jobs"), "2");
}

TEST_F(Pool, RecordsAChildThatFailsCrashesOrCannotStart) {
  EXPECT_EQ(run(3, 1, "case $JOB_NUMBER in 1) exit 3;; 2) kill -9 $$;; esac"), 1);
  const process::Outcome missing = process::run(command(2, 1, {"/no/such/program"}));
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, HasSubstr("cannot run /no/such/program"));
  EXPECT_EQ(sql("SELECT group_concat(exit_status) FROM jobs"), "3,137,0,127,127");
}

TEST_F(Pool, ReapsEveryChildWhenManyEndTogetherEvenWithFewDescriptors) {
  process::Command limited = command(200, 100, {"true"});
  limited.words.insert(limited.words.begin(), {"sh", "-c", R"(ulimit -n 40; exec "$@")", "sh"});
  EXPECT_EQ(process::run(limited).status, 0);
  EXPECT_EQ(sql("SELECT count(exit_status) FROM jobs"), "200");
}

TEST_F(Pool, SigtermStopsTheChildrenAndTheirsAndKillsOneThatIgnoresIt) {
  process::Child pool{command(
      9, 2, {"sh", "-c", "[ $JOB_NUMBER = 1 ] || trap '' TERM; echo up; sleep 600 & wait"})};
  ASSERT_TRUE(rig::eventually([&] { return exists(log) && count_of("up", content_of(log)) == 2; }));
  pool.signal(SIGTERM);
  EXPECT_EQ(pool.finish().status, 1);
  EXPECT_EQ(sql("SELECT group_concat(exit_status) FROM jobs"), "143,137");
}

TEST_F(Pool, StaysToKillAGrandchildThatOutlivesItsJob) {
  // The grandchild holds only descriptor 3, which is the pool's own output. So finish() waits for
  // it.
  process::Command outlived = command(
      1, 1, {"sh", "-c", "(trap '' TERM; echo up >&3; exec sleep 90) >/dev/null 2>&1 & wait"});
  outlived.words.insert(outlived.words.begin(), {"sh", "-c", R"(exec "$@" 3>&1)", "sh"});
  process::Child pool{outlived};
  ASSERT_EQ(pool.read_line(), "up");
  pool.signal(SIGTERM);
  EXPECT_FALSE(pool.finish().hit_time_limit);
}

TEST_F(Pool, UnderNohupItAndItsJobsOutliveAHangUp) {
  process::Command immune = command(3, 1, {"sh", "-c", "kill -HUP $$; echo up; sleep 0.2"});
  immune.words.insert(immune.words.begin(), "nohup");
  process::Child pool{immune};
  ASSERT_TRUE(rig::eventually([&] { return exists(log) && !content_of(log).empty(); }));
  pool.signal(SIGHUP);
  EXPECT_EQ(pool.finish().status, 0);
}

TEST_F(Pool, AtALimitOnProcessesItWaitsAndBlamesNoJob) {
  // The limit counts all of a user's processes, and does not bind root. So the pool is run as a
  // user who has no others, or in a user namespace, where the count starts afresh.
  const std::string alone =
      ::geteuid() == 0 ? "setpriv --reuid=$((40000 + PPID % 20000))" : "unshare --user";
  const auto run_within = [&](const char* limit, process::Command limited) {
    limited.words.insert(limited.words.begin(),
                         {"sh", "-c", "exec " + alone + R"( prlimit --nproc="$0" "$@")", limit});
    return process::run(limited);
  };
  if (run_within("1", {{"true"}}).status != 0)
    GTEST_SKIP() << "there is no way here to limit the pool's processes alone";
  permissions(folder.path(), std::filesystem::perms::all);
  process::Command jobs = command(40, 20, {"sleep", "0.05"});
  jobs.words[0] = folder.path() / "lab_pool";  // That user may not be let into the build.
  copy_file(programs / "lab_pool", jobs.words[0]);

  EXPECT_EQ(run_within("5", jobs).status, 0);
  const process::Outcome no_room = run_within("1", jobs);
  EXPECT_EQ(no_room.status, 1);
  EXPECT_THAT(no_room.err, HasSubstr("cannot run sleep"));
  EXPECT_EQ(sql("SELECT count(*) || ' ' || sum(exit_status) FROM jobs"), "40 0");
}

TEST_F(Pool, HearsSigtermThoughNoChildCanStart) {
  process::Command hopeless = command(10'000'000, 1, {"/no/such/program"});
  hopeless.words.insert(hopeless.words.begin(), {"sh", "-c", R"(exec "$@" 2>&1)", "sh"});
  process::Child pool{hopeless};
  ASSERT_THAT(pool.read_line().value(), HasSubstr("cannot run"));
  pool.signal(SIGTERM);
  EXPECT_EQ(pool.finish().status, 1);
}

TEST_F(Pool, StopsItsChildrenWhenNobodyReadsItsProgress) {
  process::Command unread = command(2, 2, {"sleep", "50"});
  unread.words.insert(unread.words.begin(), {"sh", "-c", R"("$@" 2>&1 | true)", "sh"});
  process::run(unread);
  EXPECT_EQ(sql("SELECT group_concat(exit_status) FROM jobs"), "143,143");
}

TEST_F(Pool, RefusesAFileThatIsNotALedgerAndLeavesItAlone) {
  history::Database{ledger, true}.execute("CREATE TABLE mine (x)");
  const std::string before = content_of(ledger);
  EXPECT_EQ(run(1, 1, "true"), 2);
  EXPECT_EQ(content_of(ledger), before);
}

TEST(Pitfall, CountingRowsOvershootsAndWaitsForACrashedChild) {
  EXPECT_THAT(run_pitfall("self_registering").out,
              testing::ContainsRegex("and ([4-9]|1[0-2]) were started.*still waiting for 1\n"));
}

}  // namespace
