// What every aggregator does when its sources answer.
#include <atomic>

#include "app/stats.hpp"
#include "newsroom/newsroom.hpp"
#include "program.hpp"

TEST(Answers, TheJsonHasSourcesInTheOrderGivenAndArticlesInTheFeeds) {
  const Server late{[](Peer& peer) {
    peer.read_request();
    std::this_thread::sleep_for(std::chrono::milliseconds{30});
    peer.send(rig::ok(rig::rss({"B", "A"})));
  }};
  const Server early{rig::ok(R"({"version": "https://jsonfeed.org/version/1", "items": [{
    "title": "C", "url": "https://c.example/", "date_published": "2026-03-01T10:30:00+01:00"}]})")};
  const Outcome outcome =
      run({"--json", "--source", "late=" + late.url(), "--source", "early=" + early.url()});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(outcome.out, R"({"topic":"","sources":[
{"name":"late","articles":[{"title":"B","url":null,"published":null},)"
                         R"({"title":"A","url":null,"published":null}]},
{"name":"early","articles":[{"title":"C","url":"https://c.example/",)"
                         R"("published":"2026-03-01T09:30:00Z"}]}
]}
)");
}

TEST(Answers, ASourceThatCanSearchIsAskedAndOneThatCannotIsFiltered) {
  const Server searching{[](Peer& peer) {
    const bool was_asked = peer.read_request().starts_with("GET /?q=deep%20sea%26%0D%0A HTTP/1.1");
    peer.send(rig::ok(rig::rss({was_asked ? "Asked" : "Not asked"})));
  }};
  EXPECT_THAT(run({"deep sea&\r\n", "--json", "--source", searching.url("/?q=%s")}).out,
              HasSubstr("\"Asked\""));
  const Server plain{rig::ok(rig::rss({"The DEEP Sea", "Dry land"}))};
  EXPECT_THAT(run({"deep sea", "--json", "--source", plain.url()}).out,
              testing::AllOf(HasSubstr("DEEP"), Not(HasSubstr("Dry"))));
}

TEST(Answers, FollowsARedirectToALargeChunkedGzippedFeedOverHttps) {
  Words titles;
  for (int i = 0; i < 5000; ++i) titles.push_back("Story " + std::to_string(i * 7919));
  const Server secure{
      "HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n"
      "Transfer-Encoding: chunked\r\n\r\n" +
          rig::chunked(rig::gzipped(rig::rss(titles)), 999),
      rig::Certificate::trusted};
  const Server door{rig::redirect("https://localhost:" + std::to_string(secure.port()))};
  const Outcome outcome = run({"--json", "--source", door.url()});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(count_of("Story", outcome.out), titles.size());
}

TEST(Answers, AWholeReplyEndsTheFetchEvenIfTheServerStaysOnTheLine) {
  const Server lingering{[](Peer& peer) {
    peer.read_request();
    peer.send(rig::ok(rig::rss({"Whole"})));
    peer.read_to_end();
  }};
  EXPECT_EQ(run({"--source", lingering.url()}).status, 0);
}

// Neither answers until both have been asked, so no clock is needed to show the overlap.
TEST(Answers, FromStepTwoOnAllAreAskedBeforeAnyHasAnswered) {
  std::atomic<int> asked = 0;
  const Server server{[&](Peer& peer) {
    peer.read_request();
    if (++asked == 1 && step() == 1) return rig::stay_silent(peer);
    rig::eventually([&] { return asked == 2; });
    peer.send(rig::ok(rig::rss({})));
  }};
  const Outcome outcome = run({"--source", server.url(), "--source", server.url(), "--timeout",
                               step() == 1 ? "0.3" : "15"});
  EXPECT_EQ(outcome.status, step() == 1 ? 1 : 0);
  EXPECT_LE(asked, step() == 1 ? 1 : 2);
}

TEST(Answers, OnlyStepsTwoToFiveSpin) {
  const process::ScratchFolder folder;
  const auto file = folder.path() / "stats.json";
  const auto trace = folder.path() / "trace.json";
  ASSERT_EQ(run({"--stats", file, "--trace", trace}).status, 0);
  const bool spins = step() >= 2 && step() <= 5 && !is_stage();
  EXPECT_EQ(app::read_stats(file).value().empty_reads > 0, spins);
  EXPECT_EQ(count_of(R"("cat":"sleep")", content_of(trace)) == 0, spins);
  EXPECT_LT(file_size(trace), 1'000'000) << "spinning must fold into a few events";
}

TEST(Answers, WithNoSourceTheNewsroomAnswersAndTheReportEndsWithATimeline) {
  const Outcome outcome = run({"tides", "--slow", "0.1"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(count_of("tides", outcome.out), 24);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("\nharbour .* ms\nthe program "));
  EXPECT_THAT(outcome.out, HasSubstr("reads that found nothing"));
  EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("\x1b")));
}

TEST(Answers, AFeedsControlCharactersNeverReachTheTerminal) {
  const Server server{rig::ok(R"({"version": "https://jsonfeed.org/version/1",
                                  "items": [{"title": "a\u001b[2Jb\u009bc\u0007"}]})")};
  for (const char* option : {"--json", "--slow=1"}) {
    const Outcome outcome = run({option, "--source", "n\x1b]0;=" + server.url()});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out.find_first_of("\x1b\x9b\x07"), std::string::npos);
  }
}

TEST(Answers, ManySourcesAllAnswerThoughDescriptorsAreShort) {
  const newsroom::Newsroom newsroom;
  std::string list;
  for (int i = 0; i < 200; ++i) {
    std::string url = newsroom.agency(i, {std::chrono::milliseconds{step() == 1 ? 0 : 5}}).url;
    list += (i % 2 == 0 ? url : url.replace(url.find("127.0.0.1"), 9, "localhost")) + "\n";
  }
  const process::ScratchFolder folder;
  // The spinning steps open everything at once, so all they can do is to raise the soft limit.
  const std::string limit =
      step() == 1 || (step() == 6 && !is_stage()) ? "ulimit -n 64" : "ulimit -S -n 64";
  const Outcome outcome =
      run_in_shell(limit + "; exec \"$@\"", {"--json", "--sources", folder.write("list", list)});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(count_of("\"title\"", outcome.out), 600);
}

TEST(Answers, MaxConnectionsIsAcceptedAndStepSixKeepsToIt) {
  std::atomic<int> in_flight = 0;
  std::atomic<bool> was_exceeded = false;
  const Server server{[&](Peer& peer) {
    peer.read_request();
    if (++in_flight > 2) was_exceeded = true;
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
    --in_flight;
    peer.send(rig::ok(rig::rss({})));
  }};
  Words words{"--max-connections", "2"};
  for (int i = 0; i < 8; ++i) words.push_back("--source=" + server.url());
  EXPECT_EQ(run(words).status, 0);
  EXPECT_EQ(server.connections(), 8);
  EXPECT_FALSE(was_exceeded && step() >= 6 && !is_stage());
}
