// The `unblock` command, from outside.
#include "scoreboard.hpp"
#include "testing/course.hpp"
#include "testing/server.hpp"
#include "testing/wire.hpp"

namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

TEST(Race, ShowsWhoSurvivesEachRoundAndItsStagedFailuresDoNotFailIt) {
  const auto outcome = run_built("unblock", {"race", "--slow", "0.1", "--steps", "4,5,6"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, ContainsRegex("\n4 callbacks [^\n]* none +none "));
  EXPECT_THAT(outcome.out, ContainsRegex("\n5 errors [^\n]* 7/8\\* +none "));
  EXPECT_THAT(outcome.out, ContainsRegex("\n6 reactor [^\n]* 7/8 +7/8\\* "));
}

TEST(Race, APartDoesNotGiveAwayTheEnding) {
  const auto outcome = run_built("unblock", {"race", "--slow=0", "--steps=1,2", "--round=healthy"});
  EXPECT_THAT(outcome.out, HasSubstr("2 nonblocking"));
  EXPECT_THAT(outcome.out, Not(ContainsRegex("reactor|silent|structure")));
}

TEST(Race, RunsOnTheUsersSourcesAndFailsIfOneOfThemDoes) {
  const rig::Server server{rig::ok(rig::rss({"One"}))};
  const auto race = [](const std::string& url) {
    return run_built("unblock", {"race", "--round", "healthy", "--source", "a\"<&=" + url});
  };
  EXPECT_EQ(race(server.url()).status, 0);
  EXPECT_EQ(server.connections(), 6);
  const auto failed = race(rig::RefusingPort{}.url());
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("refused"));
}

TEST(Race, RefusesAWrongCommandLine) {
  for (const char* option : {"--steps=7", "--steps=", "--round=final", "--source=nowhere"}) {
    EXPECT_EQ(run_built("unblock", {"race", option}).status, 2) << option;
  }
}

TEST(Scoreboard, StarsAClearGainButNeverAQuickFailure) {
  const auto result = [](double seconds, std::size_t reported) {
    return Result{{.out = "", .err = "", .wall = process::Seconds{seconds}},
                  app::Stats{.sources = 8, .reported = reported}};
  };
  const std::string table = final_table(
      {{"healthy",
        {{1, result(1, 8)}, {2, result(0.3, 8)}, {3, result(0.29, 8)}, {4, result(0, 0)}}}},
      false);
  EXPECT_THAT(table, ContainsRegex("300 ms\\*.*290 ms .*failed "));
}

TEST(NewsroomCommand, PassesEveryWordAfterTheDashesOnUntouched) {
  EXPECT_EQ(run_built("unblock", {"newsroom", "--", "echo", "[a,b]", "--port", "--", ""}).out,
            "[a,b] --port -- \n");
  EXPECT_EQ(run_built("unblock", {"newsroom", "--prot", "--", "true"}).status, 2);
}

TEST(HistoryCommand, PrintsWhatAStepRecorded) {
  const process::ScratchFolder folder;
  const std::string file = folder.path() / "history.db";
  EXPECT_EQ(run_built("unblock", {"history", file}).status, 2);
  ASSERT_EQ(run_built("step04_callbacks", {"bees", "--slow=0", "--history", file}).status, 0);
  EXPECT_THAT(run_built("unblock", {"history", file}).out,
              ContainsRegex("Search 1, at [^\n]*: bees\n.*A quiet year for bees"));
  EXPECT_THAT(run_built("unblock", {"history", file, "--json"}).out,
              HasSubstr(R"("url":"https://fjord.example/3")"));
}

TEST(Replay, RefusesWhatIsNotATraceAndSaysWhy) {
  const process::ScratchFolder folder;
  const std::string page = folder.path() / "page.html";
  const std::string head = R"({"otherData":{"format":"unblock-trace","program":"p","sources":[],)";
  for (const auto& [content, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "not JSON"},
           {head, "cut short"},
           {R"({"topic":"","sources":[]})", "JSON, but not a trace"},
           {head + R"("version":99}})", "its format is 99"},
           {head + R"("version":1}})", R"(in otherData, "wall" is missing)"},
           {head + R"("version":1,"wall":1,"cpu":1},"traceEvents":[
              {"ph":"X","cat":"phase","name":"waiting","ts":0,"dur":1,"tid":10}]})",
            R"(in event 1, "tid")"},
           {head + "\"version\":1,\"wall\":1,\"cpu\":1},\n\"traceEvents\":[\n{\"ph\":\"M\"},\n{},"
                   "\n{}]}",
            R"(in event 2, "ph")"},
           {head + R"("version":2,"wall":1,"cpu":1},"callbacks":[],"code":[],"traceEvents":[
              {"ph":"X","cat":"event","name":"","ts":0,"dur":1,"args":{"kind":"did","running":0}}]})",
            R"(in event 1, "running")"},
           {head + R"("version":1,"wall":1,"cpu":1},"traceEvents":[
              {"ph":"X","cat":"event","name":"","ts":0,"dur":1,"args":{"kind":"did","queue":{"count":1}}}]})",
            R"(in event 1, "first")"}}) {
    const auto outcome =
        run_built("unblock", {"replay", folder.write("t.json", content), "--html", page});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists(page));
  }
}

TEST(Replay, WritesOverAPageButNeverOverATrace) {
  const process::ScratchFolder folder;
  const std::string trace = folder.path() / "trace.json";
  run_built("step06_reactor", {"--slow=0", "--trace", trace});
  EXPECT_EQ(run_built("unblock", {"replay", trace, "--html", trace}).status, 2);
  std::filesystem::copy(trace, trace + ".2");
  EXPECT_EQ(run_built("unblock", {"replay", "--html", trace, trace + ".2"}).status, 2);
  EXPECT_EQ(run_built("unblock", {"race", "--html", trace}).status, 2);
  for (int times = 0; times < 2; ++times) {
    EXPECT_EQ(run_built("unblock", {"replay", trace, "--html", trace + ".page"}).status, 0);
  }
}

}  // namespace
