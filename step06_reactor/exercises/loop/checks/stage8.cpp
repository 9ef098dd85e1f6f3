// The checks of stage 8: step 6's own code, on the answer, the real kernel and the real clock.
#include "aggregator.hpp"
#include "exercise/check.hpp"
#include "exercise/feeds.hpp"
#include "fetch.hpp"
#include "kernel/kernel.hpp"

using namespace std::chrono_literals;
using namespace unblock_checks;

// The titles, or the kind of error, of each fetch in the order in which they end.
static std::string outcomes(const std::vector<http::Request>& requests, Clock::duration timeout) {
  Reactor reactor;
  std::string heard;
  for (const http::Request& request : requests) {
    fetch(
        reactor, request, timeout,
        [&](const news::Articles& news) { heard += titles_of(news) + ';'; },
        [&](const net::Error& error) { (heard += name_of(error.kind())) += ';'; });
  }
  reactor.run();
  return heard;
}

STAGE_CHECK(8, FetchesAFeedThatComesInPiecesAfterARedirect) {
  const rig::Server agency{rig::drip_a_feed};
  const rig::Server moved{rig::redirect(agency.url())};
  expect_same("What fetch reported", outcomes({moved.request()}, 1h), "Drip;");
}

STAGE_CHECK(8, HearsOfARefusalAndSleepsThroughASilence) {
  const rig::RefusingPort dead;
  const rig::Server silent{rig::stay_silent};
  expect_same("What fetch reported", outcomes({silent.request(), dead.request()}, 200ms),
              "connection;timeout;");
  expect(real_polls() < 20, "The loop called poll " + std::to_string(real_polls()) +
                                " times, when only a few things happened.");
}

STAGE_CHECK(8, RunsTheWholeAggregatorOnAHundredSourcesFourAtATime) {
  check::allow(30s);
  const rig::Server agency{feed_reply("News")};
  std::vector<std::string> words{"loop", "--json", "--max-connections=4", "--history-delay=0.1"};
  for (int i = 0; i < 100; ++i) words.push_back("--source=" + agency.url());
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) argv.push_back(word.data());
  app::Search search{static_cast<int>(argv.size()), argv.data(), app::Timeout::each_source};
  Reactor reactor;
  Aggregator aggregator{reactor, search};
  aggregator.start();
  reactor.run();
  for (const news::Source& source : search.sources()) {
    expect_same("A source's articles", titles_of(search.articles(source)), "News");
  }
}
