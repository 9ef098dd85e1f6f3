// Who is signalled. This program has a stand-in for the system's call, so no signal is ever sent.
#include "process/handle.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "process/process.hpp"

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

static std::vector<std::pair<pid_t, int>> sent;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the system's are reserved.
extern "C" int kill(pid_t id, int number) noexcept {
  sent.emplace_back(id, number);
  return 0;
}

struct Signals : testing::Test {
  Signals() { sent.clear(); }

  process::Handle child = process::spawn({{"true"}}, STDOUT_FILENO, STDERR_FILENO);
  const pid_t id = child.id();
};

TEST_F(Signals, AnIdUnderTwoIsRefused) {
  for (const pid_t wrong : {1, 0, -1, -id}) {
    EXPECT_THROW(process::Handle{wrong}, std::invalid_argument);
    EXPECT_THROW(child.signal_member(wrong, SIGTERM), std::invalid_argument);
  }
  EXPECT_THAT(sent, IsEmpty());
}

TEST_F(Signals, ReachAChildAndItsGroupUntilItIsReaped) {
  while (!child.has_ended()) continue;
  child.signal(SIGTERM);
  child.signal_group(SIGINT);
  child.reap();
  child.signal(SIGKILL);
  child.signal_group(SIGKILL);
  EXPECT_THAT(sent, ElementsAre(Pair(id, SIGTERM), Pair(-id, SIGINT)));
  EXPECT_THROW(child.id(), std::logic_error);
}

TEST_F(Signals, OnlyTheHandleThatWasMovedToKillsTheChild) {
  { const process::Handle other = std::move(child); }
  child.signal_group(SIGTERM);  // NOLINT(bugprone-use-after-move)
  EXPECT_THAT(sent, ElementsAre(Pair(id, SIGKILL)));
}

TEST_F(Signals, DoNotGoToAStranger) {
  EXPECT_THROW(child.signal_member(::getpid(), SIGTERM), std::invalid_argument);
  EXPECT_THAT(sent, ElementsAre(Pair(id, SIGSTOP), Pair(id, SIGCONT)));
}
