// When the callback runs, and where a failure goes.
#include "fetch.hpp"

#include <gtest/gtest.h>

#include "net/error.hpp"
#include "testing/server.hpp"
#include "testing/wire.hpp"

TEST(Fetch, CallsBackOnceAndOnlyFromTheLoopAndThenLetsGoOfTheCallback) {
  const rig::Server server{rig::ok(rig::rss({"One", "Two"}))};
  const auto heard = std::make_shared<std::size_t>(0);
  Loop loop;
  fetch(loop, server.request(), [heard](const news::Articles& news) { *heard += news.size(); });
  EXPECT_EQ(*heard, 0);
  loop.run();
  EXPECT_EQ(*heard, 2);
  EXPECT_EQ(heard.use_count(), 1);
}

TEST(Fetch, AFailureComesOutOfRunAndNotOutOfFetch) {
  const rig::RefusingPort dead;
  Loop loop;
  EXPECT_NO_THROW(fetch(loop, dead.request(), [](const news::Articles&) { FAIL(); }));
  EXPECT_THROW(loop.run(), net::Error);
}
