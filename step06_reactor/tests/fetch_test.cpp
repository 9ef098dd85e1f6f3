// Exactly one outcome, exactly once, with a deadline and no spinning.
#include "fetch.hpp"

#include <gtest/gtest.h>

#include "noting_poller.hpp"
#include "testing/server.hpp"
#include "testing/wire.hpp"

using namespace std::chrono_literals;

namespace {

// Where the timeout is an hour, a deadline that was left behind would keep run() from returning.
struct Fetch : testing::Test {
  rig::Server healthy{rig::ok(rig::rss({}))};
  Notes notes;
  Reactor reactor{std::make_unique<NotingPoller>(notes)};
  std::string heard;
  OnDone on_done = [this](const news::Articles&) { heard += "done "; };
  OnError on_error = [this](const net::Error& error) { (heard += name_of(error.kind())) += ' '; };
};

TEST_F(Fetch, ASuccessIsReportedOnceAndFromTheLoop) {
  fetch(reactor, healthy.request(), 1h, on_done, on_error);
  EXPECT_EQ(heard, "");
  reactor.run();
  EXPECT_EQ(heard, "done ");
}

TEST_F(Fetch, AFailureIsReportedOnceAndFromTheLoop) {
  const rig::RefusingPort dead;
  fetch(reactor, dead.request(), 1h, on_done, on_error);
  EXPECT_EQ(heard, "");
  reactor.run();
  EXPECT_EQ(heard, "connection ");
}

TEST_F(Fetch, WhatOnDoneThrowsIsNotAFailureOfTheFetch) {
  const auto throws = [](const news::Articles&) { throw net::Error{net::ErrorKind::feed, "mine"}; };
  fetch(reactor, healthy.request(), 1h, throws, on_error);
  EXPECT_THROW(reactor.run(), net::Error);
  reactor.run();
  EXPECT_EQ(heard, "");
}

TEST_F(Fetch, ASilentServerCostsAFewWaitsAndTheDeadlineClosesTheSocket) {
  const rig::Server silent{rig::stay_silent};
  fetch(reactor, silent.request(), 100ms, on_done, on_error);
  reactor.run();
  EXPECT_EQ(heard, "timeout ");
  EXPECT_LE(notes.timeouts.size(), 4);
  EXPECT_TRUE(rig::eventually([&] { return silent.ended() == 1; }));
}

TEST_F(Fetch, TellsThePollerAFewThingsHoweverManyItsReads) {
  const rig::Server dripping{rig::drip_a_feed};
  fetch(reactor, dripping.request(), 1h, on_done, on_error);
  reactor.run();
  EXPECT_EQ(heard, "done ");
  EXPECT_LE(notes.changes, 5);
}

TEST_F(Fetch, SendsTheRestOfARequestAfterAShortWrite) {
  const std::string target = "/" + std::string(16 << 20, 'x');  // More than any socket buffer.
  const rig::Server server{[&](rig::Peer& peer) {
    if (peer.read_exactly(4 + target.size()) != "GET " + target) return;
    if (peer.read_request().starts_with(" HTTP/1.1")) peer.send(rig::ok(rig::rss({})));
  }};
  http::Request request = server.request();
  request.url.target = target;
  fetch(reactor, request, 1h, on_done, on_error);
  reactor.run();
  EXPECT_EQ(heard, "done ");
}

}  // namespace
