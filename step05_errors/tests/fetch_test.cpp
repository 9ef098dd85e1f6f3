// Exactly one outcome, exactly once.
#include "fetch.hpp"

#include <gtest/gtest.h>

#include "testing/server.hpp"
#include "testing/wire.hpp"

namespace {

struct Fetch : testing::Test {
  rig::Server healthy{rig::ok(rig::rss({}))};
  Loop loop;
  std::string heard;
  OnDone on_done = [this](const news::Articles&) { heard += "done "; };
  OnError on_error = [this](const net::Error&) { heard += "error "; };
};

TEST_F(Fetch, ASuccessIsReportedOnceAndFromTheLoop) {
  fetch(loop, healthy.request(), on_done, on_error);
  EXPECT_EQ(heard, "");
  loop.run();
  EXPECT_EQ(heard, "done ");
}

TEST_F(Fetch, AFailureIsReportedOnceAndFromTheLoopEvenIfItIsImmediate) {
  fetch(loop, {http::Url::parse("http://" + std::string(64, 'a') + ".invalid")}, on_done, on_error);
  EXPECT_EQ(heard, "");
  loop.run();
  EXPECT_EQ(heard, "error ");
}

TEST_F(Fetch, WhatOnDoneThrowsIsNotAFailureOfTheFetch) {
  const auto throws = [](const news::Articles&) { throw net::Error{net::ErrorKind::feed, "mine"}; };
  fetch(loop, healthy.request(), throws, on_error);
  EXPECT_THROW(loop.run(), net::Error);
  loop.run();
  EXPECT_EQ(heard, "");
}

}  // namespace
