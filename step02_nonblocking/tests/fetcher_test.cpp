// The fetcher, which steps 2 to 5 all have.
#include <gtest/gtest.h>

#include <future>

#include "fetch.hpp"
#include "testing/server.hpp"
#include "testing/wire.hpp"

TEST(Fetcher, ReturnsFromEveryAdvanceWhileTheServerSaysNothing) {
  std::promise<void> release;
  const rig::Server server{[&](rig::Peer& peer) {
    peer.read_request();
    release.get_future().wait();
    peer.send(rig::ok(rig::rss({"Late"})));
  }};
  std::vector<Fetcher> fetchers;
  fetchers.emplace_back(server.request());
  for (int i = 0; i < 1000; ++i) fetchers[0].advance();
  EXPECT_FALSE(fetchers[0].is_done());
  release.set_value();
  fetch_all(fetchers);
  EXPECT_EQ(fetchers[0].take_articles().at(0).title, "Late");
}

TEST(Fetcher, SendsTheRestOfARequestAfterAShortWrite) {
  const std::string target = "/" + std::string(16 << 20, 'x');  // More than any socket buffer.
  const rig::Server server{[&](rig::Peer& peer) {
    const bool is_whole = peer.read_exactly(4 + target.size()) == "GET " + target &&
                          peer.read_request().starts_with(" HTTP/1.1");
    peer.send(rig::ok(rig::rss({is_whole ? "Whole" : "Broken"})));
  }};
  http::Request request = server.request();
  request.url.target = target;
  std::vector<Fetcher> fetchers;
  fetchers.emplace_back(request);
  fetch_all(fetchers);
  EXPECT_EQ(fetchers[0].take_articles().at(0).title, "Whole");
}
