// Memory follows what is kept, and running out of it costs only the sources that took it.
#include "app/stats.hpp"
#include "history/reader.hpp"
#include "program.hpp"

namespace {

struct Memory : testing::Test {
  // Asks `server` so many times, and then a small source, with 64 MiB to do it in.
  Outcome run_on(const Server& server, int times, Words words) const {
    words.insert(words.end(), times, "--source=" + server.url());
    words.insert(words.end(), {"--source=" + small.url(), "--json"});
    Outcome outcome = run_in_shell("ulimit -d 65536 && exec \"$@\"", words);
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(count_of("Survivor", outcome.out), 1);
    return outcome;
  }

  static Server::Script stall_after(const std::string& reply) {
    return [reply](Peer& peer) {
      peer.read_request();
      peer.send(reply.substr(0, reply.size() - 20));
      peer.read_to_end();
    };
  }

  const Server small{rig::ok(rig::rss({"Survivor"}))};
  const std::string large_feed = rig::ok(rig::rss(Words(100, std::string(15'000, 'a'))));
};

TEST_F(Memory, ArticlesThatAreOffTheTopicAreForgotten) {
  const Server server{rig::ok(rig::rss(Words(20'000, "a")))};
  EXPECT_EQ(run_on(server, 30, {"survivor", "--max-connections=1"}).status, 0);
}

// A thread for each would not fit.
TEST_F(Memory, AThousandSmallSourcesAllAnswer) {
  const Server server{rig::ok(rig::rss({"Small"}))};
  EXPECT_EQ(run_on(server, 1000, {}).status, 0);
}

TEST_F(Memory, AStalledReplyIsNotHeldInflated) {
  // The second is large enough to be measured against the limit while it comes.
  for (const std::string& body : {std::string(20 << 20, ' '), std::string(32 << 20, ' ')}) {
    const Server server{
        stall_after(rig::reply("200 OK", "Content-Encoding: gzip\r\n", rig::gzipped(body)))};
    EXPECT_EQ(count_of("\"timeout\"", run_on(server, 4, {"--timeout=2"}).out), 4);
  }
}

TEST_F(Memory, StalledRepliesThatUseItUpFailAlone) {
  const Server server{stall_after(large_feed)};
  EXPECT_THAT(run_on(server, 80, {"--timeout=2"}).out, HasSubstr("not enough memory"));
}

TEST_F(Memory, AFeedThatIsTooLargeForItFailsAlone) {
  std::string json = R"({"version": "https://jsonfeed.org/version/1", "items": [], "a": [{})";
  for (int i = 0; i < 240'000; ++i) json += ",{}";
  const std::string text(30 << 20, 'a');
  for (const std::string& body : {json + ", \"" + text.substr(0, 4 << 20) + "\"]}", text,
                                  "<rss><![CDATA[" + text.substr(0, 15 << 20) + "]]>&</rss>"}) {
    const Server server{rig::reply("200 OK", "Content-Encoding: gzip\r\n", rig::gzipped(body))};
    EXPECT_THAT(run_on(server, 1, {}).out, HasSubstr("not enough memory"));
  }
}

TEST_F(Memory, WhatWasKeptBeforeItRanOutIsPrintedAndRecorded) {
  const process::ScratchFolder folder;
  const auto file = folder.path() / "history";
  const Outcome outcome = run_on(Server{large_feed}, 50,
                                 {"--max-connections=1", "--history", file, "--history-delay=50"});
  EXPECT_THAT(outcome.out, HasSubstr("not enough memory"));
  EXPECT_GT(count_of("\"articles\"", outcome.out), 5);
  EXPECT_EQ(history::read_history(file).at(0).sources.size(),
            count_of("\"articles\"", outcome.out));
}

TEST_F(Memory, ATraceOfTenThousandSourcesIsWrittenWithinIt) {
  const process::ScratchFolder folder;
  const auto trace = folder.path() / "trace";
  const Server server{rig::ok(rig::rss({"One"}))};
  EXPECT_EQ(run_on(server, 9'999, {"--max-connections=20", "--trace", trace}).status, 0);
  EXPECT_EQ(count_of(R"("cat":"event")", content_of(trace)), 50'000);
}

TEST_F(Memory, ATraceGivesUpItsEventsBeforeTheReportSuffers) {
  const process::ScratchFolder folder;
  const auto trace = folder.path() / "trace";
  const Server server{large_feed};
  Words words(50, "--source=" + server.url());
  words.insert(words.end(), {"--max-connections=1", "--json", "--trace", trace});
  const Outcome outcome = run_in_shell("ulimit -d 65536 && exec \"$@\"", words);
  EXPECT_THAT(outcome.err, HasSubstr("the trace has the timeline but no events"));
  EXPECT_EQ(count_of("\"name\"", outcome.out), 50);
  EXPECT_EQ(count_of(R"("name":"connecting")", content_of(trace)), 50);
}

}  // namespace

TEST(Stats, ThePeakOfMemoryIsTheProgramsOwnAndNotItsParents) {
  const std::string parents(std::size_t{128} << 20, 'x');
  const auto peak_mib = [](std::size_t padding) {
    const Server server{rig::ok(rig::rss({"One"}) + std::string(padding, ' '))};
    const process::ScratchFolder folder;
    run({"--source", server.url(), "--stats", folder.path() / "stats"});
    return app::read_stats(folder.path() / "stats").value().peak_mib;
  };
  const double small = peak_mib(0);
  EXPECT_LT(small, parents.size() >> 21);
  EXPECT_GT(peak_mib(20 << 20), small + 15);
}
