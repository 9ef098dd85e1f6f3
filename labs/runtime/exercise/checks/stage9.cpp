// Stage 9: a fetch, on the real kernel and the real clock.
#include <deque>
#include <map>

#include "exercise/feeds.hpp"
#include "scene.hpp"
#include "testing/deaf_port.hpp"

namespace unblock_checks {

namespace {

// It has been started.
struct Fetch {
  Fetch(Reactor& reactor, const http::Request& request, Clock::duration timeout)
      : stop{Context{reactor}},
        run{"A", "fetch_within()", fetch_within(stop.context(), request, timeout)} {}

  StopSwitch stop;
  Run run;
};

void expect_ending(const http::Request& request, const std::string& wanted,
                   Clock::duration timeout = 1h, const std::string& advice = "") {
  Reactor reactor;
  const Fetch fetch{reactor, request, timeout};
  check::tell("the loop is run until it has nothing to wait for");
  reactor.run();
  fetch.run.expect(wanted, advice);
}

std::string gives(const std::string& title) {
  return "gives \"" + title + '"';
}

std::string throws_error(const std::string& kind) {
  return "throws a net::Error of the kind " + kind;
}

http::Request request_for(const std::string& server) {
  return {http::Url::parse("http://" + server + '/')};
}

rig::Server::Script redirects_after(Clock::duration pause, const rig::Server& next) {
  return [pause, &next](rig::Peer& peer) {
    peer.read_request();
    std::this_thread::sleep_for(pause);
    peer.send(rig::redirect(next.url()));
  };
}

}  // namespace

STAGE_CHECK(9, FetchesAFeedThatComesInPieces) {
  expect_ending(rig::Server{rig::drip_a_feed}.request(), gives("Drip"));
}

STAGE_CHECK(9, TellsTheExchangeWhenTheServerHasClosed) {
  const rig::Server agency{"HTTP/1.0 200 OK\r\n\r\n" + rig::rss({"No length"})};
  expect_ending(agency.request(), gives("No length"));
}

STAGE_CHECK(9, KeepsSendingForHttpsWhichTakesTurnsToSpeak) {
  check::allow(15s);
  const rig::Server agency{feed_reply("Secret"), rig::Certificate::trusted};
  expect_ending(agency.request(), gives("Secret"), 3s);
}

STAGE_CHECK(9, LetsEachKindOfErrorOut) {
  expect_ending(rig::RefusingPort{}.request(), throws_error("connection"));
  expect_ending(rig::Server{rig::reply("404 Not Found", "", "")}.request(), throws_error("status"));
  expect_ending(rig::Server{rig::ok("No feed")}.request(), throws_error("feed"));
}

STAGE_CHECK(9, ClosesASocketThatFailsToConnect) {
  const rig::RefusingPort dead;
  expect_ending(dead.request(), throws_error("connection"));
  const int before = real_descriptors();
  expect_ending(dead.request(), throws_error("connection"));
  expect(real_descriptors() <= before,
         "Its socket is still open. Give it to a net::Descriptor as soon as you have it.");
}

STAGE_CHECK(9, TriesTheNextAddressWhenOneRefuses) {
  const rig::RefusingPort dead;
  const rig::Server agency{feed_reply("Third")};
  const std::uint16_t refusing = dead.request().url.server.port;
  put_pretend_host_at({refusing, refusing, agency.request().url.server.port, refusing});
  check::tell("the host has four addresses, and only the third has a server");
  expect_ending(
      request_for(pretend_host), gives("Third"), 1h,
      "A socket whose connect has failed is writable too: ask for its SO_ERROR. If that is\n"
      "not 0, go on to the next address.");
}

STAGE_CHECK(9, FollowsOneRedirectAfterAnother) {
  const rig::Server agency{feed_reply("Moved")};
  const rig::Server old{rig::redirect(agency.url())};
  expect_ending(rig::Server{rig::redirect(old.url())}.request(), gives("Moved"));
}

STAGE_CHECK(9, ClosesItsSocketBeforeItFollowsARedirect) {
  std::atomic<bool> is_closed = false;
  const rig::Server agency{[&](rig::Peer& peer) {
    peer.read_request();
    expect(rig::eventually([&] { return is_closed.load(); }, 2s),
           "The second server has been asked, and the connection to the first is still open.");
    peer.send(feed_reply("Moved"));
  }};
  const rig::Server old{[&](rig::Peer& peer) {
    peer.read_request();
    peer.send(rig::redirect(agency.url()));
    peer.read_to_end();
    is_closed = true;
  }};
  expect_ending(old.request(), gives("Moved"));
}

STAGE_CHECK(9, GivesUpOnASilentServer) {
  check::tell("the server never answers, so only the deadline's context can end the read");
  expect_ending(rig::Server{rig::stay_silent}.request(), throws_timeout, 30ms);
}

STAGE_CHECK(9, GivesUpOnAConnectionThatIsNeverMade) {
  check::tell("the server never accepts, so only the deadline's context can end the connecting");
  const DeafPort deaf;
  expect_ending(request_for("127.0.0.1:" + std::to_string(deaf.port())), throws_timeout, 30ms);
}

STAGE_CHECK(9, GivesUpOnALookupThatNeverEnds) {
  check::tell(
      "the name server never answers, so the lookup has to be abandoned, and not waited for");
  expect_ending(request_for(pretend_host), throws_timeout, 30ms);
  check::pass();
}

STAGE_CHECK(9, HasOneDeadlineForAllItsReadsAndRedirects) {
  std::deque<rig::Server> servers;
  servers.emplace_back(feed_reply("Too late"));
  while (servers.size() < 10) servers.emplace_back(redirects_after(50ms, servers.back()));
  check::tell("nine servers in a row each take 50 ms to redirect, and the timeout is 400 ms");
  expect_ending(servers.back().request(), throws_timeout, 400ms);
}

STAGE_CHECK(9, StopsWhenItsCallerAsks) {
  const rig::Server silent{rig::stay_silent};
  Reactor reactor;
  Fetch fetch{reactor, silent.request(), 2s};
  reactor.after(30ms, [&] {
    check::tell("the server is silent, and the caller's context is stopped");
    fetch.stop.request_stop();
  });
  reactor.run();
  fetch.run.expect(throws_stopped);
}

STAGE_CHECK(9, FetchesTwentyFeedsAtOnce) {
  std::atomic<int> asked = 0;
  const rig::Server agency{[&](rig::Peer& peer) {
    const std::string request = peer.read_request();
    ++asked;
    rig::eventually([&] { return asked == 20; });
    peer.send(feed_reply(request.substr(std::size("GET "), 2)));
  }};
  check::tell("the server answers nobody until it has been asked twenty times");
  Reactor reactor;
  std::map<std::string, Fetch> fetches;
  for (int i = 10; i < 30; ++i) {
    const std::string name = std::to_string(i);
    fetches.try_emplace(name, reactor, http::Request{http::Url::parse(agency.url('/' + name))}, 1h);
  }
  reactor.run();
  for (const auto& [name, fetch] : fetches) fetch.run.expect(gives(name));
}

}  // namespace unblock_checks
