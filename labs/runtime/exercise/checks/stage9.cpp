// Stage 9: a fetch, on the real kernel and the real clock.
#include <deque>
#include <map>

#include "any_fetch.hpp"
#include "exercise/check.hpp"
#include "exercise/feeds.hpp"
#include "net/error.hpp"
#include "testing/deaf_port.hpp"

namespace real_fetches {

using namespace std::chrono_literals;

static std::unique_ptr<proxy::AnyFetch> start(Reactor& reactor, const http::Request& request,
                                              Clock::duration timeout) {
  auto fetch = proxy::start_fetch(reactor, request, timeout);
  expect(fetch != nullptr,
         "Task<news::Articles> fetch_within(Context context, http::Request request,\n"
         "Clock::duration timeout) is not written yet.");
  return fetch;
}

// The titles, or what it threw.
static std::string ending_of(proxy::AnyFetch& fetch) {
  expect(fetch.is_done(), "The loop has nothing left to wait for, and the fetch has not ended.");
  try {
    const std::optional<news::Articles> articles = fetch.result();
    return articles ? titles_of(*articles) : "Stopped";
  } catch (const net::Error& error) {
    check::tell(std::string{"fetch_within throws: "} + error.what());
    return std::string{name_of(error.kind())} + " error";
  }
}

static void expect_ending(const http::Request& request, const std::string& expected,
                          Clock::duration timeout = 1h) {
  Reactor reactor;
  check::tell("fetch_within is called, and the loop is run until it has nothing to wait for");
  const auto fetch = start(reactor, request, timeout);
  reactor.run();
  expect_same("How the fetch ended", ending_of(*fetch), expected);
}

static rig::Server::Script redirects_after(Clock::duration pause, const rig::Server& next) {
  return [pause, &next](rig::Peer& peer) {
    peer.read_request();
    std::this_thread::sleep_for(pause);
    peer.send(rig::redirect(next.url()));
  };
}

STAGE_CHECK(9, FetchesAFeedThatComesInPieces) {
  expect_ending(rig::Server{rig::drip_a_feed}.request(), "Drip");
}

STAGE_CHECK(9, TellsTheExchangeWhenTheServerHasClosed) {
  const rig::Server agency{"HTTP/1.0 200 OK\r\n\r\n" + rig::rss({"No length"})};
  expect_ending(agency.request(), "No length");
}

STAGE_CHECK(9, KeepsSendingForHttpsWhichTakesTurnsToSpeak) {
  check::allow(15s);
  const rig::Server agency{feed_reply("Secret"), rig::Certificate::trusted};
  expect_ending(agency.request(), "Secret", 3s);
}

STAGE_CHECK(9, LetsEachKindOfErrorOut) {
  expect_ending(rig::RefusingPort{}.request(), "connection error");
  expect_ending(rig::Server{rig::reply("404 Not Found", "", "")}.request(), "status error");
  expect_ending(rig::Server{rig::ok("No feed")}.request(), "feed error");
}

STAGE_CHECK(9, FollowsOneRedirectAfterAnother) {
  const rig::Server agency{feed_reply("Moved")};
  const rig::Server old{rig::redirect(agency.url())};
  expect_ending(rig::Server{rig::redirect(old.url())}.request(), "Moved");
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
  expect_ending(old.request(), "Moved");
}

STAGE_CHECK(9, GivesUpOnASilentServer) {
  check::tell("the server never answers, so only the deadline's context can end the read");
  expect_ending(rig::Server{rig::stay_silent}.request(), "timeout error", 30ms);
}

STAGE_CHECK(9, GivesUpOnAConnectionThatIsNeverMade) {
  check::tell("the server never accepts, so only the deadline's context can end the connecting");
  const DeafPort deaf;
  const std::string url = "http://127.0.0.1:" + std::to_string(deaf.port());
  expect_ending({http::Url::parse(url)}, "timeout error", 30ms);
}

STAGE_CHECK(9, HasOneDeadlineForAllItsReadsAndRedirects) {
  std::deque<rig::Server> servers;
  servers.emplace_back(feed_reply("Too late"));
  while (servers.size() < 10) servers.emplace_back(redirects_after(50ms, servers.back()));
  check::tell("nine servers in a row each take 50 ms to redirect, and the timeout is 400 ms");
  expect_ending(servers.back().request(), "timeout error", 400ms);
}

STAGE_CHECK(9, StopsWhenItsCallerAsks) {
  const rig::Server silent{rig::stay_silent};
  Reactor reactor;
  const auto fetch = start(reactor, silent.request(), 2s);
  reactor.after(30ms, [&] {
    check::tell("the server is silent, and the caller's context is stopped");
    fetch->request_stop();
  });
  reactor.run();
  expect_same("How the fetch ended", ending_of(*fetch), "Stopped");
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
  std::map<std::string, std::unique_ptr<proxy::AnyFetch>> fetches;
  for (int i = 10; i < 30; ++i) {
    const std::string name = std::to_string(i);
    fetches[name] = start(reactor, {http::Url::parse(agency.url('/' + name))}, 1h);
  }
  reactor.run();
  for (const auto& [name, fetch] : fetches) expect_same("A title", ending_of(*fetch), name);
}

}  // namespace real_fetches
