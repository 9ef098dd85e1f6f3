// The ring, and what the black-box suite cannot make its sockets do.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <deque>

#include "completions/io.hpp"
#include "net/error.hpp"
#include "testing/course.hpp"
#include "testing/server.hpp"

using namespace std::chrono_literals;
using testing::HasSubstr;

namespace {

struct OnARing : testing::Test {
  OnARing() {
    std::array<int, 2> ends{};
    EXPECT_EQ(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
    ours.emplace(ring, ends[0]);
    theirs = net::Descriptor{ends[1]};
  }
  ~OnARing() override {
    ours.reset();
    ring.run();
  }

  template <class T>
  T finish(Task<T> task) {
    return run_task(ring.reactor(), std::move(task));
  }
  // How work(context) fails, with so long to do it in.
  net::ErrorKind failure_within(Clock::duration timeout, const auto& work) {
    try {
      finish(with_deadline(context, timeout, work));
    } catch (const net::Error& error) {
      return error.kind();
    }
    throw std::logic_error{"it did not fail"};
  }
  auto receive_a_byte() {
    return [this](Entry entry) { io_uring_prep_recv(entry, ours->fd(), &byte, 1, 0); };
  }
  void say(std::string_view text) const {
    ASSERT_EQ(::write(theirs.get(), text.data(), text.size()), std::ssize(text));
  }

  Ring ring;
  Context context{ring.reactor()};
  std::optional<RingSocket> ours;
  net::Descriptor theirs;
  char byte = 0;
};

TEST_F(OnARing, ACancelledOperationCompletesOnlyWhenTheRingRuns) {
  Operation receive{ring, receive_a_byte()};
  receive.cancel();
  EXPECT_FALSE(receive.await_ready());
  ring.run();
  EXPECT_EQ(receive.await_resume(), -ECANCELED);
}

TEST_F(OnARing, ACancelThatComesTooLateLeavesTheResult) {
  say("x");
  Operation receive{ring, receive_a_byte()};
  receive.cancel();
  ring.run();
  EXPECT_EQ(receive.await_resume(), 1);
  EXPECT_EQ(byte, 'x');
}

TEST_F(OnARing, ToDestroyWhatTheKernelHasEndsTheProgram) {
  EXPECT_DEATH(Operation(ring, receive_a_byte()), "while the kernel still had it");
}

TEST_F(OnARing, MoreOperationsThanTheQueuesHoldAllComplete) {
  std::deque<Operation> all;
  while (all.size() < 2000) all.emplace_back(ring, receive_a_byte());
  for (Operation& each : all) each.cancel();
  ring.run();
  for (const Operation& each : all) ASSERT_EQ(each.await_resume(), -ECANCELED);
}

TEST_F(OnARing, ATaskThatWaitsIsInTheTreeAndAStopLeavesItsSocketFitForUse) {
  StopSwitch stop{context};
  Task<std::string> receiving = receive_some(stop.context(), ring, *ours);
  receiving.start();
  EXPECT_THAT(task_tree(), testing::ContainsRegex("waits for the kernel.*receive_some, at io.cpp"));
  stop.request_stop();
  ring.run();
  EXPECT_THROW(receiving.result(), Stopped);
  say("later");
  EXPECT_EQ(finish(receive_some(context, ring, *ours)), "later");
}

TEST_F(OnARing, AServerThatAlwaysHasBytesStillMeetsTheDeadline) {
  const auto keep_receiving = [&](Context limited) -> Task<> {
    while (true) {
      say("more");
      co_await receive_some(limited, ring, *ours);
    }
  };
  EXPECT_EQ(failure_within(5ms, keep_receiving), net::ErrorKind::timeout);
}

TEST_F(OnARing, ShortWritesAreCarriedOn) {
  std::string bytes;
  while (bytes.size() < 2'000'000) bytes += std::to_string(bytes.size());
  std::string heard;
  std::thread reader{[&] { heard = rig::Peer{std::move(theirs)}.read_exactly(bytes.size()); }};
  finish(send_all(context, ring, *ours, bytes));
  reader.join();
  EXPECT_TRUE(heard == bytes);
}

TEST_F(OnARing, ASendThatNobodyReadsTimesOutAndOneToAClosedPeerFails) {
  const std::string bytes(2'000'000, 'x');
  const auto send = [&](Context limited) { return send_all(limited, ring, *ours, bytes); };
  EXPECT_EQ(failure_within(10ms, send), net::ErrorKind::timeout);
  theirs.close();
  EXPECT_EQ(failure_within(60s, send), net::ErrorKind::connection);
}

TEST_F(OnARing, AfterARefusalTheNextAddressIsTried) {
  const rig::RefusingPort refusing;
  const rig::Server server{[](rig::Peer& peer) { peer.send("hello"); }};
  const net::Addresses addresses{net::look_up({"127.0.0.1", refusing.port()})[0],
                                 net::look_up({"127.0.0.1", server.port()})[0]};
  RingSocket socket = finish(connect_to(context, ring, addresses));
  EXPECT_EQ(finish(receive_some(context, ring, socket)), "hello");
}

// As a container does it. The filter binds only this thread, and the programs that it starts.
void forbid_io_uring(unsigned error) {
  std::array<sock_filter, 4> rules{{
      {BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
      {BPF_JMP | BPF_JEQ | BPF_K, 0, 1, SYS_io_uring_setup},
      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | error},
      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW},
  }};
  const sock_fprog filter{rules.size(), rules.data()};
  ASSERT_EQ(::prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L), 0);
  ASSERT_EQ(::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), 0);
}

TEST(Refusal, IsOneSentenceWithItsCause) {
  for (const int error : {EPERM, ENOSYS, EINVAL}) {  // Forbidden, left out, and too old.
    process::Outcome outcome;
    std::thread{[&] {
      forbid_io_uring(error);
      outcome = run_built("lab_completions");
    }}.join();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr("io_uring (" + std::generic_category().message(error)));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
  }
}

}  // namespace
