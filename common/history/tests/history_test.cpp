// The history on real SQLite files.
#include "history/history.hpp"

#include <gmock/gmock.h>
#include <poll.h>

#include "history/database.hpp"
#include "history/reader.hpp"
#include "process/scratch_folder.hpp"

namespace {

struct HistoryTest : testing::Test {
  auto is_refused_for(const std::string& cause) {
    return testing::ThrowsMessage<history::Error>(testing::HasSubstr(cause));
  }

  process::ScratchFolder folder;
  std::filesystem::path file = folder.path() / "history.db";
  news::Source source{0, "aurora", {}, true};
  news::Articles articles{{"It's", "https://a.example/", "2026-03-01T09:30:00Z"}, {"", {}, {}}};
};

bool is_readable(int fd, int timeout_ms) {
  pollfd entry{fd, POLLIN, 0};
  return ::poll(&entry, 1, timeout_ms) == 1;
}

TEST_F(HistoryTest, WhatIsInsertedIsReadBack) {
  history::History{{file}, "tides"}.insert(source, articles);
  const auto searches = history::read_history(file);
  EXPECT_EQ(searches.at(0).topic, "tides");
  EXPECT_EQ(searches.at(0).sources.at(0).name, "aurora");
  EXPECT_EQ(searches.at(0).sources.at(0).articles, articles);
}

// Format 1 as released, spelled out, so that a change to the writer cannot change this too.
TEST_F(HistoryTest, AFileOfFormatOneOpensWholeAndCanBeAddedTo) {
  history::Database{file, true}.execute(R"(
    CREATE TABLE searches (id INTEGER PRIMARY KEY, topic, searched_at, job_id UNIQUE);
    CREATE TABLE articles (search_id, source, position, title, url, published);
    INSERT INTO searches VALUES (1, 'old', '2026-01-01T00:00:00Z', 'job');
    INSERT INTO articles VALUES (1, 'beacon', 0, 'Kept', NULL, NULL);
    PRAGMA user_version = 1;)");
  history::History{{file}, "new"}.insert(source, articles);
  const auto searches = history::read_history(file);
  EXPECT_EQ(searches.at(0).job_id, "job");
  EXPECT_EQ(searches.at(0).sources.at(0).articles.at(0).title, "Kept");
  EXPECT_EQ(searches.at(1).sources.at(0).articles, articles);
}

TEST_F(HistoryTest, ABackgroundInsertMakesTheDescriptorReadableUntilItIsAcknowledged) {
  history::History history{{file}, ""};
  EXPECT_FALSE(is_readable(history.fd(), 0));
  const history::Insert insert = history.start_insert(source, articles);
  ASSERT_TRUE(is_readable(history.fd(), 20'000));
  EXPECT_TRUE(insert.is_done());
  history.acknowledge();
  EXPECT_FALSE(is_readable(history.fd(), 0));
}

TEST_F(HistoryTest, ClosingDoesNotSitOutADelay) {
  history::History history{{file, std::chrono::hours{1}}, ""};
  EXPECT_FALSE(history.start_insert(source, articles).is_done());
}

TEST_F(HistoryTest, AnInsertThatFailsHalfWayLeavesNothing) {
  history::History history{{file}, ""};
  history::Database{file, false}.execute(
      "CREATE TRIGGER t BEFORE INSERT ON articles WHEN new.position = 1 "
      "BEGIN SELECT raise(FAIL, 'no'); END");
  EXPECT_THROW(history.insert(source, articles), history::Error);
  EXPECT_THAT(history::read_history(file).at(0).sources, testing::IsEmpty());
}

TEST_F(HistoryTest, AnotherProgramsDatabaseOrALaterFormatIsRefused) {
  const auto open = [&] { const history::History history{{file}, ""}; };
  history::Database{file, true}.execute("CREATE TABLE recipes (name)");
  EXPECT_THAT(open, is_refused_for("not a history"));
  history::Database{file, true}.execute("PRAGMA user_version = 2");
  EXPECT_THAT(open, is_refused_for("its format is 2"));
}

TEST_F(HistoryTest, ReadingCreatesNoFile) {
  EXPECT_THAT([&] { history::read_history(file); }, is_refused_for("No such file"));
  EXPECT_FALSE(exists(file));
}

}  // namespace
