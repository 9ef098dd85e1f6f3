// What every aggregator records.
#include <csignal>

#include "history/database.hpp"
#include "history/reader.hpp"
#include "program.hpp"

namespace {

struct History : testing::Test {
  std::size_t sources_recorded() const {
    if (!exists(file)) return 0;
    const auto searches = history::read_history(file);
    return searches.empty() ? 0 : searches.back().sources.size();
  }

  process::ScratchFolder folder;
  std::filesystem::path file = folder.path() / "it's a history.db";
};

TEST_F(History, RunsThatShareAFileAtOnceAreEachRecordedWhole) {
  const std::string topic = "x'); DROP TABLE articles; --";
  process::Child other{aggregator({topic, "--slow=0", "--history", file})};
  EXPECT_EQ(run({topic, "--slow=0", "--history", file}).status, 0);
  EXPECT_EQ(other.finish().status, 0);
  const auto searches = history::read_history(file);
  ASSERT_EQ(searches.size(), 2);
  for (const history::RecordedSearch& search : searches) {
    EXPECT_EQ(search.topic, topic);
    ASSERT_EQ(search.sources.size(), 8);
    for (const auto& source : search.sources) EXPECT_EQ(source.articles.size(), 3);
  }
}

TEST_F(History, ARunKilledInTheMiddleLeavesWholeSourcesOnly) {
  const Server server{rig::ok(rig::rss(Words(500, "Story")))};
  Words words{"--history", file, "--history-delay=20"};
  for (int i = 0; i < 50; ++i) words.push_back("--source=" + server.url());
  process::Child child{aggregator(words)};
  ASSERT_TRUE(rig::eventually([&] { return sources_recorded() > 0; }));
  child.signal(SIGKILL);
  child.finish();
  const auto searches = history::read_history(file);
  for (const auto& source : searches.at(0).sources) EXPECT_EQ(source.articles.size(), 500);
}

// The second source answers only when the first is in the history.
TEST_F(History, FromStepFourOnAnInsertStartsAsItsDownloadEnds) {
  const bool overlaps = step() == 1 || step() >= 4;
  const Server first{rig::ok(rig::rss({"First"}))};
  const Server second{[&](Peer& peer) {
    if (!overlaps) return rig::stay_silent(peer);
    peer.read_request();
    if (rig::eventually([&] { return sources_recorded() == 1; })) {
      peer.send(rig::ok(rig::rss({"Second"})));
    }
  }};
  run({"--history", file, "--source", first.url(), "--source", second.url(), "--timeout",
       overlaps ? "30" : "0.4"});
  EXPECT_EQ(sources_recorded(), overlaps ? 2 : 0);
}

TEST_F(History, AnInsertThatFailsIsReportedWithStatusOne) {
  ASSERT_EQ(run({"--slow=0", "--history", file}).status, 0);
  history::Database{file, false}.execute(
      "CREATE TRIGGER refuse BEFORE INSERT ON articles WHEN new.source = 'delta' "
      "BEGIN SELECT raise(ABORT, 'no room'); END");
  const Outcome outcome = run({"--json", "--slow=0", "--history", file});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("delta"), HasSubstr("no room")));
  EXPECT_EQ(count_of("\"articles\"", outcome.out), step() >= 5 ? 8 : 0);
}

TEST_F(History, AFileThatIsNotOneIsRefusedAndLeftAsItWas) {
  for (const std::string content : {"x", "My notes, which are not a database.\n"}) {
    const auto notes = folder.write("notes.txt", content);
    expect_refusal({"--history", notes}, "not a database");
    EXPECT_EQ(content_of(notes), content);
  }
}

TEST_F(History, AWrongCommandLineCreatesNone) {
  expect_refusal({"--history", file, "--source", "ftp://127.0.0.1/"}, "http://");
  EXPECT_FALSE(exists(file));
}

}  // namespace
