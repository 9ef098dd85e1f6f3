// What every aggregator does when a source does not answer, or answers badly.
#include <csignal>

#include "program.hpp"

using rig::Certificate;

TEST(Failures, ANameWithNoAddressIsALookupError) {
  // No name can have a label so long, and the resolver says so without asking a name server.
  expect_failure("http://" + std::string(64, 'a') + ".invalid/", "lookup");
}

TEST(Failures, ARefusalOrAResetIsAConnectionError) {
  expect_failure(rig::RefusingPort{}.url(), "connection", "refused");
  const Server resetting{[](Peer& peer) {
    peer.read_request();
    peer.reset();
  }};
  expect_failure(resetting.url(), "connection", "reset");
}

TEST(Failures, ABadCertificateIsATlsError) {
  const std::string reply = rig::ok(rig::rss({}));
  expect_failure(Server{reply, Certificate::untrusted}.url(), "tls", "self-signed");
  expect_failure(Server{reply, Certificate::wrong_name}.url(), "tls", "mismatch");
}

TEST(Failures, ACloseIsNotSuccess) {
  const std::string reply = rig::ok(rig::rss({"Half"}));
  expect_failure(Server{reply.substr(0, reply.size() - 1)}.url(), "protocol", "cut short");
}

TEST(Failures, EachOtherKindHasItsName) {
  expect_failure(Server{rig::reply("404 Not Found", "", "")}.url(), "status", "404");
  expect_failure(Server{rig::redirect("/again")}.url(), "limit", "10 redirects");
  expect_failure(Server{rig::ok("<!DOCTYPE html><p>Hello")}.url(), "feed", "web page");
}

TEST(Failures, ADrippingServerIsCaughtByOneDeadlineForTheWholeFetch) {
  const Server dripping{[](Peer& peer) {
    peer.read_request();
    peer.send("HTTP/1.1 200 OK\r\n\r\n");
    while (peer.send(" ")) std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }};
  const Outcome outcome = run({"--json", "--timeout", "0.3", "--source", dripping.url()});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(step() < 6 ? outcome.err : outcome.out, HasSubstr("timeout"));
}

TEST(Failures, OnlyStepSixSavesTheNewsFromASilentAgencyAndAllLeaveATrace) {
  const process::ScratchFolder folder;
  const auto trace = folder.path() / "trace.json";
  const Outcome outcome =
      run({"--json", "--scenario=silent", "--slow=0", "--timeout=1", "--trace", trace});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(count_of("\"articles\"", outcome.out), step() == 6 ? 7 : 0);
  EXPECT_THAT(content_of(trace), testing::AllOf(HasSubstr("timeout"), testing::EndsWith("]}\n")));
}

TEST(Failures, FromStepFiveOnTheOthersSurviveAnOutage) {
  const Outcome outcome = run({"--json", "--scenario=outage", "--slow=0.1"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(count_of("\"articles\"", outcome.out), step() >= 5 ? 7 : 0);
}

TEST(Failures, TheNewsroomEndsWithItsStepHoweverThatEnds) {
  for (const int signal : {SIGINT, SIGKILL}) {
    process::Child child{aggregator({"--scenario=silent"})};
    std::string newsroom;
    ASSERT_TRUE(rig::eventually([&] {
      newsroom = process::run({{"pgrep", "-P", std::to_string(child.pid())}}).out;
      return !newsroom.empty();
    }));
    child.signal(signal);
    EXPECT_EQ(child.finish().status, 128 + signal);
    EXPECT_TRUE(rig::eventually([&] {
      const std::string id = std::to_string(std::stoi(newsroom));
      const std::string state = process::run({{"ps", "-o", "stat=", "-p", id}}).out;
      return state.empty() || state.starts_with('Z');
    }));
  }
}

TEST(Failures, AReportThatCannotBeWrittenIsAFailure) {
  const Server server{rig::ok(rig::rss(Words(2000, "More than a pipe holds")))};
  Words redirections{"1</dev/null", ">&-", "<&- >&-"};
  if (std::filesystem::exists("/dev/full")) redirections.emplace_back(">/dev/full");
  for (const std::string& redirection : redirections) {
    const Outcome outcome = run_in_shell("exec \"$@\" " + redirection, {"--source", server.url()});
    EXPECT_EQ(outcome.status, 1) << redirection;
    EXPECT_THAT(outcome.err, HasSubstr("cannot write the report"));
    EXPECT_EQ(count_of("\n", outcome.err), 1);
  }
}

TEST(Failures, NothingTakesThePlaceOfAClosedStream) {
  EXPECT_EQ(run_in_shell("exec \"$@\" <&- >&- 2>&-", {"--slow=0"}).status, 1);
  EXPECT_EQ(run_in_shell("exec \"$@\" >&-", {"--help"}).status, 1);
  EXPECT_EQ(run_in_shell("exec \"$@\" 2>&-", {"--colour"}).status, 2);
  const Outcome outcome = run_in_shell("exec \"$@\" <&- 2>&-", {"--json", "--slow=0"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(count_of("\"articles\"", outcome.out), 8);
}
