// Every poller behaves alike.
#include "pollers/pollers.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/time.h>

#include <csignal>

#include "net/descriptor_limit.hpp"
#include "net/pipe.hpp"
#include "newsroom/newsroom.hpp"
#include "testing/course.hpp"

namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

struct EachPoller : testing::TestWithParam<std::string> {
  EachPoller() {
    std::array<int, 2> ends{};
    ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
    near = net::Descriptor{ends[0]};
    far = net::Descriptor{ends[1]};
  }

  std::unique_ptr<Poller> poller = make_poller(GetParam());
  net::Descriptor near;
  net::Descriptor far;
};
INSTANTIATE_TEST_SUITE_P(, EachPoller, testing::ValuesIn(poller_names()));

TEST_P(EachPoller, ReportsADescriptorForAsLongAsItIsReadyAndWatched) {
  poller->watch(near.get(), Interest::read);
  EXPECT_THAT(poller->wait(1), IsEmpty());
  ASSERT_EQ(::write(far.get(), "!", 1), 1);
  EXPECT_THAT(poller->wait(-1), ElementsAre(FieldsAre(near.get(), true, false)));
  EXPECT_THAT(poller->wait(0), ElementsAre(FieldsAre(near.get(), true, false)));
  poller->unwatch(near.get());
  EXPECT_THAT(poller->wait(0), IsEmpty());
}

TEST_P(EachPoller, ASecondWatchReplacesTheInterest) {
  poller->watch(near.get(), Interest::write);
  EXPECT_THAT(poller->wait(0), ElementsAre(FieldsAre(near.get(), false, true)));
  poller->watch(near.get(), Interest::read);
  EXPECT_THAT(poller->wait(0), IsEmpty());
}

TEST_P(EachPoller, ReportsADescriptorThatIsReadyForBothOnce) {
  poller->watch(near.get(), Interest::read_or_write);
  EXPECT_THAT(poller->wait(0), ElementsAre(FieldsAre(near.get(), false, true)));
  ASSERT_EQ(::write(far.get(), "!", 1), 1);
  EXPECT_THAT(poller->wait(0), ElementsAre(FieldsAre(near.get(), true, true)));
}

// Otherwise the reactor would believe the deadlines of those that were left out.
TEST_P(EachPoller, ReportsAllThatAreReadyInOneWait) {
  net::raise_descriptor_limit(0);
  std::vector<net::Pipe> pipes(400);
  for (const net::Pipe& pipe : pipes) {
    pipe.signal();
    poller->watch(pipe.reader.get(), Interest::read);
  }
  EXPECT_EQ(poller->wait(0).size(), pipes.size());
}

TEST_P(EachPoller, AfterASignalReportsWhatCameMeanwhile) {
  static volatile std::sig_atomic_t sender = -1;
  sender = far.get();
  struct sigaction action {};
  action.sa_handler = [](int) { ::send(sender, "!", 1, 0); };
  ASSERT_EQ(::sigaction(SIGALRM, &action, nullptr), 0);
  poller->watch(near.get(), Interest::read);
  const itimerval once{{}, {0, 20'000}};
  ::setitimer(ITIMER_REAL, &once, nullptr);
  EXPECT_THAT(poller->wait(-1), ElementsAre(FieldsAre(near.get(), true, false)));
}

TEST_P(EachPoller, OnlyEpollRefusesARegularFileAndItSaysWhy) {
  const net::Descriptor file{::open((course_root / "README.md").c_str(), O_RDONLY)};
  const auto watch = [&] { poller->watch(file.get(), Interest::read); };
  if (GetParam() == "epoll") {
    EXPECT_THAT(watch, testing::ThrowsMessage<std::system_error>(testing::HasSubstr("regular")));
  } else {
    watch();
    EXPECT_THAT(poller->wait(0), ElementsAre(FieldsAre(file.get(), true, false)));
  }
}

TEST_P(EachPoller, ReportsAHangUpOnce) {
  poller->watch(near.get(), Interest::read_or_write);
  far.close();
  EXPECT_THAT(poller->wait(-1), ElementsAre(FieldsAre(near.get(), true, testing::_)));
}

TEST_P(EachPoller, OnlySelectRefusesAHighDescriptor) {
  net::raise_descriptor_limit(0);
  const net::Descriptor high{::fcntl(near.get(), F_DUPFD, 1024)};
  if (!high.is_open()) GTEST_SKIP() << "the limit on descriptors is too low";
  if (GetParam() == "select") {
    EXPECT_THROW(poller->watch(high.get(), Interest::write), std::out_of_range);
  } else {
    poller->watch(high.get(), Interest::write);
    EXPECT_THAT(poller->wait(0), ElementsAre(FieldsAre(high.get(), false, true)));
  }
}

TEST(Select, QueuesTheSourcesThatItHasNoRoomFor) {
  const newsroom::Newsroom newsroom;
  std::vector<std::string> words{"--json", "--poller=select", "--max-connections=5000"};
  for (int i = 0; i < 1100; ++i) words.push_back("--source=" + newsroom.agency(1, {}).url);
  EXPECT_EQ(run_built("lab_pollers", words).status, 0);
}

TEST(Pitfall, AnIgnoredHangUpSpins) {
  EXPECT_THAT(run_pitfall("deaf_to_hang_up").out,
              testing::MatchesRegex("[0-9]{2,} calls, for 1 .*"));
}

}  // namespace
