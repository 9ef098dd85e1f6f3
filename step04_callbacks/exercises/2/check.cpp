// The checks of exercise 4.2.
#include "exercise/check.hpp"

#include "task.hpp"

// Each call of the callback is one pair of brackets.
static std::string calls_for(std::vector<http::Request> requests) {
  Loop loop;
  std::string calls;
  fetch_all(loop, requests, [&](const Answers& answers) {
    calls += '[';
    for (const news::Articles& articles : answers) calls += titles_of(articles) + ';';
    calls += ']';
  });
  requests.clear();
  expect_same("The calls before run()", calls, "");
  loop.run();
  return calls;
}

TEST(FetchAll, CallsBackOnceWithEveryAnswer) {
  const rig::Server agency{feed_reply("News")};
  expect_same("The calls", calls_for({agency.request(), agency.request()}), "[News;News;]");
}

TEST(FetchAll, KeepsTheOrderOfTheRequests) {
  const rig::Server quick{feed_reply("Quick")};
  const rig::Server slow{[&](rig::Peer& peer) {
    if (rig::eventually([&] { return quick.connections() > 0; })) answers_after(200, "Slow")(peer);
  }};
  expect_same("The calls", calls_for({slow.request(), quick.request()}), "[Slow;Quick;]");
}

TEST(FetchAll, CountsAFeedWithNoArticlesAsAnAnswer) {
  const rig::Server agency{rig::ok(rig::rss({}))};
  expect_same("The calls", calls_for({agency.request()}), "[;]");
}

TEST(FetchAll, CallsBackFromTheLoopEvenWithNoRequests) {
  expect_same("The calls", calls_for({}), "[]");
}
