// Happy Eyeballs, a fetch that is stopped, and the aggregator under signals.
#include <netinet/in.h>

#include <csignal>
#include <cstring>

#include "cancellation/happy_eyeballs.hpp"
#include "history/reader.hpp"
#include "process/scratch_folder.hpp"
#include "shared/on_a_loop.hpp"
#include "shared/task_fetch.hpp"
#include "step06_reactor/tests/noting_poller.hpp"
#include "testing/course.hpp"
#include "testing/deaf_port.hpp"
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

using Fetches = OnALoop;

TEST_F(Fetches, AFetchEndsWithItsArticlesOrWithItsSocketClosed) {
  const rig::Server dripping{rig::drip_a_feed};
  EXPECT_FALSE(run(fetch(unstoppable, dripping.request())).empty());

  const rig::Server silent{rig::stay_silent};
  const auto download = [&](const Context& context) { return fetch(context, silent.request()); };
  EXPECT_THROW(run(with_deadline(unstoppable, 20ms, download)), net::Error);
  std::optional destroyed{with_deadline(unstoppable, 1h, download)};
  destroyed->start();
  reactor.after(20ms, [&] { destroyed.reset(); });
  reactor.run();
  EXPECT_TRUE(rig::eventually([&] { return silent.ended() == 2; }));
}

TEST(PollerCalls, ADownloadTellsThePollerAFewThingsHoweverManyItsReads) {
  const rig::Server dripping{rig::drip_a_feed};
  Notes notes;
  Reactor reactor{std::make_unique<NotingPoller>(notes)};
  run_task(reactor, fetch({reactor}, dripping.request()));
  EXPECT_LE(notes.changes, 4);
}

TEST(Aggregator, PrintsItsTasksAtASignal) {
  const rig::Server silent{rig::stay_silent};
  process::Child search{{{"sh", "-c", R"(exec "$@" 2>&1)", "sh", programs / "lab_cancellation",
                          "--source", silent.url()},
                         {},
                         20s}};
  ASSERT_TRUE(rig::eventually([&] { return silent.connections() == 1; }));
  search.signal(SIGUSR1);
  EXPECT_THAT(search.read_line().value(), HasSubstr("for_each_source waits for the tasks of its"));
}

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
  const rig::Server quick{[](rig::Peer& peer) {
    peer.read_request();
    peer.send(rig::ok(rig::rss({"Comet seen"})));
    peer.read_to_end();
  }};
  const rig::Server silent{rig::stay_silent};
  process::Child search{{{programs / "lab_cancellation", "--history-delay", "60000", "--source",
                          quick.url(), "--source", silent.url()},
                         {},
                         50s}};
  ASSERT_TRUE(rig::eventually([&] { return quick.ended() == 1 && silent.connections() == 1; }));
  search.signal(SIGINT);
  ASSERT_TRUE(rig::eventually([&] { return silent.ended() == 1; }));
  search.signal(SIGINT);
  const process::Outcome outcome = search.finish();
  EXPECT_EQ(outcome.status, 128 + SIGINT);
  EXPECT_EQ(outcome.out, "");
}

}  // namespace
