// Happy Eyeballs, the limit for each host, and Ctrl-C.
#include <netinet/in.h>

#include <csignal>
#include <cstring>

#include "cancellation/deaf_port.hpp"
#include "cancellation/happy_eyeballs.hpp"
#include "cancellation/host_limit.hpp"
#include "cancellation/stoppable.hpp"
#include "coroutines/io.hpp"
#include "coroutines/tests/on_a_loop.hpp"
#include "history/reader.hpp"
#include "process/scratch_folder.hpp"
#include "testing/course.hpp"
#include "testing/files.hpp"
#include "testing/server.hpp"
#include "testing/wire.hpp"

using testing::HasSubstr;

namespace {

struct HappyEyeballs : OnALoop {
  std::uint16_t winner_of(const net::Addresses& addresses, Clock::duration head_start) {
    const net::Descriptor socket = run(connect_to_any(root.context(), addresses, head_start));
    sockaddr_in peer{};
    socklen_t size = sizeof peer;
    ::getpeername(socket.get(), reinterpret_cast<sockaddr*>(&peer), &size);
    return ntohs(peer.sin_port);
  }

  const net::Listener alive{{"127.0.0.1", 0}};
  const rig::RefusingPort refusing;
};

TEST_F(HappyEyeballs, GoesOnFromAddressesThatNeverAnswer) {
  const DeafPort deaf;
  EXPECT_EQ(winner_of({deaf.address(), deaf.address(), loopback(alive.port())}, 1ms), alive.port());
}

TEST_F(HappyEyeballs, GoesOnEarlyFromOneThatFails) {
  const net::Address unusable;  // It has no family, so it fails before any wait.
  EXPECT_EQ(winner_of({unusable, loopback(refusing.port()), loopback(alive.port())}, 1h),
            alive.port());
}

// A timer is never early, so load cannot make this fail.
TEST_F(HappyEyeballs, LeavesTenMillisecondsBetweenAttemptsHoweverSoonTheyFail) {
  const net::Address refuses = loopback(refusing.port());
  for (const Clock::duration head_start : {Clock::duration{}, Clock::duration{1h}}) {
    const Clock::time_point start = Clock::now();
    winner_of({net::Address{}, refuses, refuses, loopback(alive.port())}, head_start);
    EXPECT_GE(Clock::now() - start, 30ms);
  }
}

TEST_F(HappyEyeballs, LeavesTheSecondAloneIfTheFirstAnswers) {
  const net::Listener second{{"127.0.0.1", 0}};
  EXPECT_EQ(winner_of({loopback(alive.port()), loopback(second.port())}, 1h), alive.port());
  pollfd caller{second.fd(), POLLIN, 0};
  EXPECT_EQ(::poll(&caller, 1, 0), 0);
}

TEST_F(HappyEyeballs, FailsOnlyWhenAllHave) {
  const net::Address refuses = loopback(refusing.port());
  const net::Addresses both{refuses, refuses};
  EXPECT_THAT([&] { winner_of(both, 1h); },
              testing::ThrowsMessage<net::Error>(HasSubstr("refused")));

  const DeafPort deaf;
  reactor.after(20ms, [&] { root.request_stop(); });
  EXPECT_THROW(winner_of({deaf.address(), refuses, deaf.address()}, 1ms), Stopped);
}

TEST(AlternateFamilies, BeginsWithTheFirstAndKeepsTheOrderWithinEach) {
  net::Addresses addresses;
  for (const char* host : {"::1", "::2", "::3", "127.0.0.1"}) {
    addresses.push_back(net::numeric_address({host, 80}).value().front());
  }
  const net::Addresses mixed = alternate_families(addresses);
  ASSERT_EQ(mixed.size(), 4U);
  for (std::size_t i = 0; const int from : {0, 3, 1, 2}) {
    EXPECT_EQ(std::memcmp(mixed[i++].get(), addresses[from].get(), addresses[from].size), 0);
  }
}

using Politeness = OnALoop;

// The server answers nobody until it has six, and has had time to get a seventh.
TEST_F(Politeness, AHostHasSixFetchesAtOnceAndNoMore) {
  std::atomic<bool> may_answer = false;
  const rig::Server server{[&](rig::Peer& peer) {
    peer.read_request();
    rig::eventually([&] { return may_answer.load(); });
    peer.send(rig::ok(rig::rss({"Comet seen"})));
  }};
  HostLimit hosts;
  std::size_t articles = 0;
  run_scope([&](Scope& scope) -> Task<> {
    for (int i = 0; i < 20; ++i) {
      scope.start([&](Context context) -> Task<> {
        const http::Request request = server.request();
        const news::Articles found =
            co_await hosts.run(context, request.url.server.host,
                               [&](const Context& turn) { return fetch(turn, request); });
        articles += found.size();
      });
    }
    while (server.connections() < 6) co_await sleep_for(unstoppable, 1ms);
    co_await sleep_for(unstoppable, 30ms);
    EXPECT_EQ(server.connections(), 6);
    may_answer = true;
  });
  EXPECT_EQ(articles, 20U);
}

#ifdef __cpp_lib_jthread
using StandardToken = OnALoop;

TEST_F(StandardToken, StopsAWaitAsOursDoes) {
  std::stop_source source;
  reactor.future_tick([&] { source.request_stop(); });
  EXPECT_THROW(run(lingers({reactor, source.get_token()})), Stopped);
}
#endif

// With one connection at a time, `silent` is asked only when `quick` is over, and `unasked` never.
TEST(CtrlC, PrintsAndRecordsTheNewsSoFar) {
  const rig::Server quick{rig::ok(rig::rss({"Comet seen"}))};
  const rig::Server silent{rig::stay_silent};
  const rig::Server unasked{rig::stay_silent};
  const process::ScratchFolder folder;
  const std::filesystem::path file = folder.path() / "history.db";
  process::Child search{{{programs / "lab_cancellation", "--json", "--max-connections", "1",
                          "--timeout", "3600", "--history", file, "--source", quick.url(),
                          "--source", silent.url(), "--source", unasked.url()},
                         {},
                         60s}};
  ASSERT_TRUE(rig::eventually([&] { return silent.connections() == 1; }));
  search.signal(SIGINT);
  const process::Outcome outcome = search.finish();
  EXPECT_EQ(outcome.status, 128 + SIGINT);
  EXPECT_THAT(outcome.out, HasSubstr("Comet seen"));
  EXPECT_EQ(rig::count_of("\"interrupted\"", outcome.out), 2U);
  EXPECT_EQ(unasked.connections(), 0);
  EXPECT_EQ(history::read_history(file).at(0).sources.size(), 1U);
}

// The first source's insert takes a minute, and the first Ctrl-C waits for it.
TEST(CtrlC, EndsTheProcessTheSecondTime) {
  std::atomic<bool> was_read = false;
  std::atomic<bool> was_stopped = false;
  const rig::Server quick{[&](rig::Peer& peer) {
    peer.read_request();
    peer.send(rig::ok(rig::rss({"Comet seen"})));
    peer.read_to_end();
    was_read = true;
  }};
  const rig::Server silent{[&](rig::Peer& peer) {
    peer.read_to_end();
    was_stopped = true;
  }};
  process::Child search{{{programs / "lab_cancellation", "--history-delay", "60000", "--source",
                          quick.url(), "--source", silent.url()},
                         {},
                         50s}};
  ASSERT_TRUE(rig::eventually([&] { return was_read && silent.connections() == 1; }));
  search.signal(SIGINT);
  ASSERT_TRUE(rig::eventually([&] { return was_stopped.load(); }));
  search.signal(SIGINT);
  const process::Outcome outcome = search.finish();
  EXPECT_EQ(outcome.status, 128 + SIGINT);
  EXPECT_EQ(outcome.out, "");
}

TEST(Pitfall, TheThreadWritesToAFrameThatHasBeenFreed) {
  EXPECT_THAT(run_pitfall("freed_buffer").err, HasSubstr("heap-use-after-free"));
}

}  // namespace
