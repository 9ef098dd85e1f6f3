// lab_pipelining from outside, against a real PostgreSQL and a real PgBouncer.
#include <csignal>
#include <deque>

#include "process/scratch_folder.hpp"
#include "shared/throwaway.hpp"
#include "testing/course.hpp"
#include "testing/server.hpp"

namespace {

using testing::HasSubstr;

// Each test's database has a table of someone else's, and ends with nothing more or less.
struct Pipelining : testing::Test {
  void SetUp() override {
    if (!has_throwaway_services()) GTEST_SKIP() << "it needs ./workshop with pgbouncer";
    direct = fresh_database();
    pooled = throwaway("POOLER_URL");
    pooled.replace(pooled.rfind('/'), std::string::npos, direct.substr(direct.rfind('/')));
    sql_value(direct, "CREATE TABLE articles AS SELECT 'mine' AS title");
  }
  void TearDown() override {
    if (IsSkipped()) return;
    EXPECT_EQ(tables(), "articles");
    EXPECT_EQ(sql_value(direct, "SELECT string_agg(title, ',') FROM articles"), "mine");
  }

  std::string tables() const {
    return sql_value(
        direct, "SELECT string_agg(tablename, ',') FROM pg_tables WHERE schemaname = 'public'");
  }
  // Waits for the lab to make it.
  std::string its_table() const {
    EXPECT_TRUE(rig::eventually([&] { return tables() != "articles"; }));
    return sql_value(direct, "SELECT tablename FROM pg_tables WHERE tablename ~ '^unblock'");
  }
  // Returns the table.
  std::string wait_for_rows() const {
    const std::string table = its_table();
    EXPECT_TRUE(rig::eventually(
        [&] { return sql_value(direct, "SELECT count(*) > 0 FROM " + table) == "t"; }));
    return table;
  }
  std::string database_name() const { return direct.substr(direct.rfind('/') + 1); }
  // The oldest first, which is the one that would drop the table.
  void cut_connections() const {
    sql_value(throwaway("DATABASE_URL"),
              "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '" +
                  database_name() + "' ORDER BY backend_start");
  }
  process::Command endless_run() const {
    return lab(direct, "persistent", {"--rows=1000000", "--round-trip=2"});
  }
  static process::Command lab(const std::string& url, const std::string& mode,
                              std::vector<std::string> words) {
    words.insert(words.begin(), {programs / "lab_pipelining", "--database", url, "--mode", mode});
    return {words, {}, std::chrono::seconds{120}};
  }

  std::string direct;
  std::string pooled;
};
using Pitfall = Pipelining;

TEST_F(Pipelining, EachModeWritesAndVerifiesItsRowsByEachRoute) {
  for (const char* mode : {"connect", "persistent", "pipeline"}) {
    for (const std::string& url : {direct, pooled}) {
      for (const char* distance : {"--round-trip=0", "--round-trip=2"}) {
        const auto outcome = process::run(lab(url, mode, {"--rows=7", "--batch=3", distance}));
        EXPECT_THAT(outcome.out, testing::MatchesRegex(".*: 7 rows .* all verified\n"))
            << outcome.err;
      }
    }
  }
}

TEST_F(Pipelining, AnErrorIsReportedAgainstItsRow) {
  for (const char* mode : {"connect", "persistent", "pipeline"}) {
    const auto outcome =
        process::run(lab(direct, mode, {"--rows=20", "--batch=8", "--bad-row=11"}));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("row 11: null value"));
  }
}

TEST_F(Pipelining, ABatchFarLargerThanTheBuffersDoesNotDeadlock) {
  const auto outcome =
      process::run(lab(direct, "pipeline", {"--rows=60000", "--batch=60000", "--round-trip=2"}));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(Pipelining, EightClientsShareFourPooledConnections) {
  std::deque<process::Child> clients;
  while (clients.size() < 8)
    clients.emplace_back(lab(pooled, "pipeline", {"--rows=1000", "--batch=20"}));
  for (process::Child& client : clients)
    EXPECT_THAT(client.finish().out, HasSubstr("all verified"));
}

TEST_F(Pipelining, VerifyingNoticesARowThatWasTamperedWith) {
  process::Child run{lab(direct, "persistent", {"--rows=20", "--round-trip=100"})};
  const std::string table = its_table();
  ASSERT_TRUE(rig::eventually(
      [&] { return sql_value(direct, "UPDATE " + table + " SET url = '' RETURNING 1") == "1"; }));
  EXPECT_THAT(run.finish().err, HasSubstr("row 1 has come back changed"));
}

TEST_F(Pipelining, CtrlCOrAHangUpWhileFillingDropsTheTable) {
  std::signal(SIGHUP, SIG_DFL);  // In case the tests are run under nohup.
  for (const int signal : {SIGINT, SIGHUP}) {
    process::Child run{endless_run()};
    wait_for_rows();
    run.signal(signal);
    EXPECT_THAT(run.finish().err, HasSubstr("interrupted"));
  }
}

TEST_F(Pipelining, AfterALostConnectionItDropsTheTableOnANewOne) {
  process::Child run{endless_run()};
  wait_for_rows();
  cut_connections();
  EXPECT_EQ(run.finish().status, 1);
  EXPECT_EQ(tables(), "articles");
}

TEST_F(Pipelining, ATableThatCannotBeDroppedIsNamed) {
  process::Child run{endless_run()};
  const std::string table = wait_for_rows();
  const std::string allow = "ALTER DATABASE " + database_name() + " ALLOW_CONNECTIONS ";
  sql_value(throwaway("DATABASE_URL"), allow + "false");
  cut_connections();
  EXPECT_THAT(run.finish().err, HasSubstr(table + " may be left behind"));
  sql_value(throwaway("DATABASE_URL"), allow + "true");
  sql_value(direct, "DROP TABLE " + table);
}

TEST_F(Pipelining, AServerThatRefusesOrOutlastsConnectTimeoutIsPassedOver) {
  const rig::RefusingPort dead;
  const net::Listener silent{{"127.0.0.1", 0}};
  const std::string useless =
      "127.0.0.1:" + std::to_string(dead.port()) + ",127.0.0.1:" + std::to_string(silent.port());
  std::string several = direct + "?connect_timeout=1";
  several.insert(several.find('@') + 1, useless + ",");
  const auto outcome = process::run(lab(several, "pipeline", {"--rows=1"}));
  EXPECT_EQ(outcome.status, 0) << outcome.err;

  const std::string alone =
      "postgresql://127.0.0.1:" + std::to_string(silent.port()) + "?connect_timeout=";
  EXPECT_THAT(process::run(lab(alone + "1", "pipeline", {"--rows=1"})).err,
              HasSubstr("timed out after 1 s"));
  EXPECT_EQ(process::run(lab(alone + "soon", "pipeline", {"--rows=1"})).status, 2);
}

TEST_F(Pipelining, CtrlCWhileVerifyingDropsTheTable) {
  process::Child run{lab(direct, "pipeline", {"--rows=60000"})};
  const std::string is_verifying_or_done =
      "SELECT to_regclass('" + its_table() + R"(') IS NULL OR EXISTS (SELECT FROM pg_stat_activity
          WHERE datname = current_database() AND query LIKE 'SELECT * %'))";
  ASSERT_TRUE(rig::eventually([&] { return sql_value(direct, is_verifying_or_done) == "t"; }));
  run.signal(SIGINT);
  run.finish();
  EXPECT_EQ(tables(), "articles");
}

TEST_F(Pipelining, AnUnreachableServerOrABadUrlGetsAClearError) {
  const rig::RefusingPort dead;
  const std::string nowhere = "postgresql://me:s3cret@127.0.0.1:" + std::to_string(dead.port());
  const auto outcome = process::run(lab(nowhere, "pipeline", {"--rows=1"}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("refused"), Not(HasSubstr("s3cret"))));
  EXPECT_EQ(process::run(lab(nowhere + "x", "pipeline", {"--rows=1"})).status, 2);
}

TEST_F(Pipelining, TheWorkshopPassesOnItsCommandsStatusAndCleansUpAfterASignalToo) {
  const process::ScratchFolder root;
  for (const char* name : {"workshop", "tools"})
    create_symlink(course_root / name, root.path() / name);
  create_symlink(programs / "..", root.path() / "build");
  for (const auto& [ending, status] : {std::pair{"exit 7", 7}, {"exec sleep 600", 143}}) {
    process::Child with{
        {{root.path() / "workshop", "with", "postgres", "--", "sh", "-c",
          std::string{"echo $UNBLOCK_SERVICES; sleep 0.2; echo $DATABASE_URL; "} + ending},
         {"UNBLOCK_BUILT=1"},
         std::chrono::seconds{60}}};
    const std::string folder = with.read_line().value();
    const std::string url = with.read_line().value();
    if (status == 128 + SIGTERM) with.signal(SIGTERM);
    EXPECT_EQ(with.finish().status, status);
    EXPECT_FALSE(std::filesystem::exists(folder));
    EXPECT_THROW(sql_value(url, "SELECT 1"), PostgresError);
  }
}

TEST_F(Pitfall, AnErrorTakesTheRowsBeforeItToo) {
  EXPECT_THAT(run_pitfall("not_committed").out,
              testing::ContainsRegex("2: PGRES_COMMAND_OK.*3: PGRES_FATAL_ERROR.*has 0 rows"));
}

}  // namespace
