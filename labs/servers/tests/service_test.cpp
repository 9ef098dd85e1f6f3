// The black-box suite that every model passes. The MODEL variable names the one under test.
#include <fcntl.h>
#include <poll.h>

#include <csignal>
#include <deque>
#include <future>

#include "history/reader.hpp"
#include "newsroom/newsroom.hpp"
#include "process/scratch_folder.hpp"
#include "servers/rig/running_server.hpp"
#include "testing/course.hpp"
#include "testing/files.hpp"
#include "testing/wire.hpp"

using namespace std::chrono_literals;

namespace {

using testing::HasSubstr;

const std::string model = std::getenv("MODEL") != nullptr ? std::getenv("MODEL") : "reactor";
const bool has_proc = std::filesystem::exists("/proc/self/smaps_rollup");

std::string get(const std::string& target, const std::string& headers = "") {
  return "GET " + target + " HTTP/1.1\r\nHost: localhost\r\n" + headers + "\r\n";
}

// Every test ends with a clean stop, which is also when a sanitizer has its say.
struct Service : testing::Test {
  RunningServer& start(const std::vector<std::string>& options = {"--slow=0"},
                       int descriptors = 0) {
    return server.emplace(model, options, descriptors);
  }

  void TearDown() override {
    if (!server || server->is_finished()) return;
    const process::Outcome outcome = server->stop(SIGTERM);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
  }

  std::optional<RunningServer> server;
};

TEST_F(Service, AnswersItsRoutesOnOneConnection) {
  Client client{start().port()};
  EXPECT_EQ(client.get("/ping").body, "pong\n");
  EXPECT_EQ(client.get("/fib?n=0").body, "0\n");
  EXPECT_EQ(client.get("/fib?n=32").body, "2178309\n");
  EXPECT_THAT(client.get("/").body, HasSubstr("<form>"));
  EXPECT_EQ(client.get("/news?topic=deep+sea%21").body,
            run_built("step06_reactor", {"--json", "--slow=0", "deep sea!"}).out);
  EXPECT_EQ(client.get("/preview?topic=tea").status, 200);
}

TEST_F(Service, AsksTheAgenciesAtOnceSurvivesFailuresAndRecordsTheSearch) {
  const rig::Server second{rig::ok(rig::rss({"Second"}))};
  const rig::Server first{[&](rig::Peer& peer) {
    peer.read_request();
    if (rig::eventually([&] { return second.connections() > 0; }))
      peer.send(rig::ok(rig::rss({"First"})));
  }};
  const rig::RefusingPort dead;
  const rig::Server silent{rig::stay_silent};
  const process::ScratchFolder folder;
  start({"--source", first.url(), "--source", second.url(), "--source", dead.url(), "--source",
         silent.url(), "--timeout=1", "--history", folder.path() / "h.db"});
  EXPECT_THAT(server->get("/news").body,
              testing::ContainsRegex("First.*Second.*connection.*timeout"));
  const auto searches = history::read_history(folder.path() / "h.db");
  ASSERT_EQ(searches.size(), 1);
  EXPECT_EQ(searches[0].sources.size(), 2);
}

TEST_F(Service, ALiveSearchSendsEachAnswerAsItComesAndAsksAndRecordsOnce) {
  std::atomic<bool> may_answer = false;
  const rig::Server late{[&](rig::Peer& peer) {
    peer.read_request();
    if (rig::eventually([&] { return may_answer.load(); })) peer.send(rig::ok("no feed"));
  }};
  const rig::Server quick{rig::ok(rig::rss({"Quick"}))};
  const process::ScratchFolder folder;
  start({"--source=late=" + late.url(), "--source=quick=" + quick.url(), "--timeout=600",
         "--history", folder.path() / "h.db"});
  Client client{server->port()};
  client.ask("/live");
  EXPECT_THAT(client.read_until("\r\n\r\n"), HasSubstr("Connection: close"));
  EXPECT_EQ(client.read_until("\n"), "{\"names\":[\"late\",\"quick\"]}\n");
  EXPECT_THAT(client.read_until("]}\n"),
              HasSubstr(R"({"position":1,"articles":[{"title":"Quick")"));
  may_answer = true;
  EXPECT_THAT(client.read_to_end(), HasSubstr(R"({"position":0,"error":{"kind":)"));
  EXPECT_EQ(late.connections(), 1);
  EXPECT_EQ(quick.connections(), 1);
  EXPECT_EQ(history::read_history(folder.path() / "h.db").size(), 1);
}

TEST_F(Service, ALiveSearchThatIsRepeatedOrAskedInAnotherWayIsWhole) {
  start();
  for (const auto& [request, answers] :
       std::vector<std::pair<std::string, int>>{{get("/live") + get("/ping"), 8},
                                                {"GET /live HTTP/1.0\r\n\r\n", 8},
                                                {"HEAD /live HTTP/1.0\r\n\r\n", 0}}) {
    Client client{server->port()};
    client.send(request);
    const std::string reply = client.read_to_end();
    EXPECT_EQ(rig::count_of("200 OK", reply), 1) << request;
    EXPECT_EQ(rig::count_of(R"("articles":[{)", reply), answers) << request;
  }
}

TEST_F(Service, AnswersPipelinedRequestsInOrderHoweverTheyAreCut) {
  start();
  const std::string requests = get("/news") + get("/fib?n=10") + "GET /ping HTTP/1.0\r\n\r\n";
  for (const auto& pieces : rig::cuttings(requests)) {
    Client client{server->port()};
    for (const std::string_view piece : pieces) client.send(piece);
    EXPECT_THAT(client.read_to_end(), testing::ContainsRegex("aurora.*\r\n55\n.*close.*pong\n$"));
  }
}

TEST_F(Service, SendsEachPipelinedReplyAtOnceAndHearsASignalBetweenThem) {
  Client client{start().port()};
  std::string requests = get("/ping");
  for (int i = 0; i < 300; ++i) requests += get("/fib?n=36");
  client.send(requests);
  ASSERT_EQ(client.reply().body, "pong\n");
  server->signal(SIGTERM);
  const std::string rest = client.read_to_end();
  EXPECT_LT(rig::count_of("200 OK", rest), 300);
  EXPECT_EQ(server->finish().status, 0);
}

TEST_F(Service, AnswersAllTheQuickRequestsThatCameBeforeAHalfClose) {
  Client client{start().port()};
  client.send(get("/ping") + get("/ping") + get("/ping"));
  ::shutdown(client.fd(), SHUT_WR);
  EXPECT_EQ(rig::count_of("pong", client.read_to_end()), 3);
}

TEST_F(Service, AnswersHeadAndAWholeUrlAndGivesTheDate) {
  Client client{start().port()};
  client.send("HEAD /fib?n=10 HTTP/1.1\r\nHost: [::1]:80\r\n\r\n" +
              get("http://localhost/fib?n=12") + "HEAD /ping HTTP/1.1\r\n\r\n");
  EXPECT_THAT(client.read_until("\r\n\r\n"), HasSubstr("Content-Length: 3\r\n"));
  const HttpReply reply = client.reply();
  EXPECT_THAT(reply.head,
              testing::ContainsRegex("^HTTP/1.1 200 OK\r\nDate: [A-Z][a-z]{2}, [0-9]{2} "
                                     "[A-Z][a-z]{2} 2[0-9]{3} [0-9:]{8} GMT\r\n"));
  EXPECT_EQ(reply.body, "144\n");
  EXPECT_THAT(client.read_to_end(), testing::MatchesRegex("HTTP/1.1 400 .*\r\n\r\n"));
}

TEST_F(Service, RefusesWhatItCannotServeAndSaysWhy) {
  start();
  for (const auto& [request, status, cause] :
       std::vector<std::tuple<std::string, int, std::string>>{
           {"\x16\x03\x01 nonsense", 400, "not valid HTTP"},
           {"GET /ping HTTP/1.1\r\nno colon\r\n\r\n", 400, "not valid HTTP"},
           {get("/ping", "Content-Length: 2\r\n") + "ab", 400, "body"},
           {get("/ping", "Content-Length: 0\r\nContent-Length: 2\r\n"), 400, "not valid HTTP"},
           {"GET /ping HTTP/1.1\r\n\r\n", 400, "Host"},
           {"GET /ping HTTP/1.1\r\nHost: a b\r\n\r\n", 400, "Host"},
           {get("/ping", "Host: another\r\n"), 400, "Host"},
           {get("/ping", "Transfer-Encoding: odd\r\n"), 400, "coding"},
           {get("/ping", "Transfer-Encoding: odd, chunked\r\n"), 501, "coding"},
           {get("/ping", "Transfer-Encoding: chunked\r\n"), 400, "body"},
           {get("ping"), 400, "not a path"},
           {get("https://localhost/ping"), 421, "TLS"},
           {get("/nowhere"), 404, "/ping"},
           {"POST /ping HTTP/1.0\r\nContent-Length: 2000000\r\n\r\n" + std::string(2'000'000, 'x'),
            405, "GET"},
           {"GET /ping HTTP/1.1\r\nCookie: " + std::string(100'000, 'x') + "\r\n\r\n", 431,
            "16 KiB"},
           {get("/" + std::string(20'000, 'x')), 414, "16 KiB"},
           {get("/fib"), 400, "0 to 45"},
           {get("/fib?n=46"), 400, "0 to 45"},
           {get("/fib?n=-1"), 400, "0 to 45"},
           {get("/fib?n=3x"), 400, "0 to 45"},
           {get("/live?topic=%ff"), 400, "UTF-8"},
           {get("/news?topic=%ff"), 400, "UTF-8"}}) {
    Client client{server->port()};
    client.send(request);
    const HttpReply reply = client.reply();
    EXPECT_EQ(reply.status, status) << request.substr(0, 40);
    EXPECT_THAT(reply.body, HasSubstr(cause));
  }
}

TEST_F(Service, TimesOutAnIdleClientAndOneThatDrips) {
  start({"--client-timeout=0.2"});
  EXPECT_TRUE(Client{server->port()}.hears_within(20'000));
  Client dripping{server->port()};
  dripping.send("GET /ping HTTP/1.1\r\nSlow: ");
  int drips = 0;
  while (++drips < 1000 && dripping.send("x") && !dripping.hears_within(20)) continue;
  EXPECT_LT(drips, 1000);
}

TEST_F(Service, StopsReadingFromAClientThatNeverReads) {
  Client client{start({"--client-timeout=60"}).port()};
  std::string burst;
  while (burst.size() < 60'000) burst += get("/");
  std::size_t sent = 0;
  constexpr std::size_t far_too_much = 20'000'000;  // Its replies would be 3 GB.
  ::fcntl(client.fd(), F_SETFL, O_NONBLOCK);  // macOS waits for room in spite of MSG_DONTWAIT.
  for (pollfd room{client.fd(), POLLOUT, 0}; sent < far_too_much && ::poll(&room, 1, 300) == 1;) {
    const std::string_view rest = std::string_view{burst}.substr(sent % burst.size());
    const ssize_t count = ::send(client.fd(), rest.data(), rest.size(), MSG_NOSIGNAL);
    ASSERT_GT(count, 0);
    sent += count;
  }
  EXPECT_LT(sent, far_too_much);
}

TEST_F(Service, DropsTheSearchOfAClientThatLeaves) {
  const rig::Server silent{rig::stay_silent};
  start({"--source", silent.url(), "--timeout=600"});
  int asked = 0;
  for (const char* target : {"/news", "/live"}) {
    std::optional<Client> client{server->port()};
    client->ask(target);
    ++asked;
    ASSERT_TRUE(rig::eventually([&] { return silent.connections() == asked; }));
    client.reset();
    EXPECT_TRUE(rig::eventually([&] { return silent.ended() == asked; })) << target;
  }
}

TEST_F(Service, DropsTheComputationsOfClientsThatLeave) {
  start({"--workers=1"});
  for (int i = 0; i < 60; ++i) Client{server->port()}.ask("/fib?n=45");  // Minutes of work.
  EXPECT_EQ(server->get("/fib?n=2").body, "1\n");
}

TEST_F(Service, OutOfDescriptorsItWaitsAndRecovers) {
  start({"--workers=2"}, 40);
  std::deque<Client> crowd;
  while (crowd.size() < 100) crowd.emplace_back(server->port());
  std::this_thread::sleep_for(200ms);
  crowd.clear();
  EXPECT_EQ(server->get("/ping").status, 200);
}

TEST_F(Service, ASignalFinishesTheRequestInHandAndClosesIdleConnections) {
  for (const int signal : {SIGTERM, SIGINT}) {
    std::promise<void> release;
    const rig::Server agency{[&](rig::Peer& peer) {
      peer.read_request();
      release.get_future().wait();
      peer.send(rig::ok(rig::rss({"Late"})));
    }};
    Client busy{start({"--source", agency.url(), "--client-timeout=600"}).port()};
    busy.ask("/news");
    ASSERT_TRUE(rig::eventually([&] { return agency.connections() == 1; }));
    const Client idle{server->port()};
    server->signal(signal);
    std::this_thread::sleep_for(50ms);
    release.set_value();
    EXPECT_THAT(busy.reply().body, HasSubstr("Late"));
    EXPECT_EQ(server->finish().status, 0);
  }
}

TEST_F(Service, ASecondCtrlCEndsItAndItsWorkersInMidSearch) {
  const rig::Server silent{rig::stay_silent};
  Client busy{start({"--source", silent.url(), "--timeout=600"}).port()};
  busy.ask("/news");
  ASSERT_TRUE(rig::eventually([&] { return silent.connections() == 1; }));
  // Two signals that come close together may count as one.
  ASSERT_TRUE(rig::eventually([&] {
    server->signal(SIGINT);
    return busy.hears_within(100);
  }));
  EXPECT_EQ(busy.read_to_end(), "");
  EXPECT_EQ(server->finish().status, 128 + SIGINT);
}

TEST_F(Service, ASoakLeaksNoDescriptorAndNoMemory) {
  if (!has_proc) GTEST_SKIP() << "there is no /proc";
  const newsroom::Newsroom newsroom;
  start({"--workers=2", "--keep=0", "--source", newsroom.agency(0, {}).url});
  const auto soak = [&](int rounds) {
    for (int i = 0; i < rounds; ++i) {
      ASSERT_EQ(server->get("/news?topic=" + std::to_string(i % 10)).status, 200);
      Client{server->port()}.send(i % 2 == 0 ? "nonsense\r\n\r\n" : get("/news"));
    }
    server->get("/ping");
    std::this_thread::sleep_for(100ms);
  };
  soak(30);
  const std::size_t descriptors = server->open_descriptors();
  const double memory = server->memory_mib();
  soak(UNBLOCK_IS_SANITIZED ? 50 : 600);
  EXPECT_TRUE(rig::eventually([&] { return server->open_descriptors() <= descriptors; }));
  // A sanitizer holds on to freed memory, and looks for leaks itself.
  EXPECT_TRUE(UNBLOCK_IS_SANITIZED || server->memory_mib() < memory + 4) << memory;
}

}  // namespace
