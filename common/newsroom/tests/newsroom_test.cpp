// The newsroom's answers, and its life as a process.
#include "newsroom/newsroom.hpp"

#include <gmock/gmock.h>

#include "net/error.hpp"
#include "news/feed.hpp"
#include "newsroom/answer.hpp"
#include "newsroom/stories.hpp"
#include "testing/server.hpp"

namespace {

using testing::HasSubstr;
using testing::StartsWith;

newsroom::Answer get(const std::string& target) {
  return newsroom::answer("GET " + target + " HTTP/1.1\r\n\r\n");
}

TEST(Newsroom, ATopicStaysTextInEachOfTheThreeFormats) {
  const std::string topic = R"(<b>"R&D"\</b> &amp;)";
  for (const std::size_t format : {0, 1, 2}) {
    const std::string body = newsroom::write_feed(format, "a", topic, 0).body;
    const news::Articles articles = news::read_feed({http::Url::parse("http://a/"), "", body});
    ASSERT_EQ(articles.size(), 3);
    EXPECT_THAT(articles[0].title, HasSubstr(topic));
  }
}

TEST(Newsroom, TheUrlChoosesTheDelayTheSizeAndTheFault) {
  EXPECT_EQ(get("/delta").knobs.delay.count(), 320);
  EXPECT_EQ(get("/delta?delay=7").knobs.delay.count(), 7);
  EXPECT_NEAR(static_cast<double>(get("/5?size=50000").bytes.size()), 50'000, 1000);
  EXPECT_THAT(get("/5?fault=status").bytes, StartsWith("HTTP/1.1 503"));
  EXPECT_THAT(get("/5?delay=soon").bytes, StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(get("/nobody").bytes, StartsWith("HTTP/1.1 404"));
}

TEST(Newsroom, ServesOnLoopbackUntilItIsDestroyed) {
  std::optional<newsroom::Newsroom> newsroom{std::in_place};
  const std::uint16_t port = newsroom->port();
  rig::Peer client{port};
  client.send("GET /ember?pieces=5 HTTP/1.0\r\n\r\n");
  EXPECT_EQ(client.read_to_end(), newsroom::answer("GET /ember HTTP/1.0\r\n\r\n").bytes);
  newsroom.reset();
  EXPECT_THROW(rig::Peer{port}, net::Error);
}

}  // namespace
