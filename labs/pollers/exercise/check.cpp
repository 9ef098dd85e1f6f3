// The checks of the exercise "pollers".
#include "exercise/check.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/select.h>
#include <sys/socket.h>

#include <array>
#include <csignal>
#include <set>
#include <system_error>
#include <thread>

#include "net/descriptor.hpp"
#include "net/descriptor_limit.hpp"
#include "net/pipe.hpp"
#include "task.hpp"

using namespace std::chrono_literals;

namespace {

struct Pair {
  Pair() {
    std::array<int, 2> ends{};
    expect(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0, "The check has no sockets.");
    ours = net::Descriptor{ends[0]};
    theirs = net::Descriptor{ends[1]};
  }
  int fd() const { return ours.get(); }
  void make_readable() const { ::send(theirs.get(), "x", 1, 0); }

  net::Descriptor ours;
  net::Descriptor theirs;
};

using Events = std::vector<Poller::Event>;

std::string listed(const Events& events) {
  std::string text;
  for (const auto& [fd, can_read, can_write] : events) {
    text += (text.empty() ? "" : "; ") + std::to_string(fd) + (can_read ? " can_read" : "") +
            (can_write ? " can_write" : "");
  }
  return text;
}

void expect_ready(Poller& poller, const std::string& when, const Events& events) {
  expect_same("The events reported " + when, listed(poller.wait(0)), listed(events));
}

std::set<int> open_descriptors() {
  std::set<int> open;
  for (int fd = 0; fd < 256; ++fd) {
    if (::fcntl(fd, F_GETFD) >= 0) open.insert(fd);
  }
  return open;
}

// The kernel's list is a descriptor, which is readable while anything on it is ready.
bool is_any_readable(const std::set<int>& fds) {
  fd_set readable{};
  for (const int fd : fds) FD_SET(fd, &readable);
  timeval no_time{};
  return ::select(*fds.rbegin() + 1, &readable, nullptr, nullptr, &no_time) > 0;
}

// Signals this thread until the check ends, so that some signal is sure to find it asleep.
void keep_signalling(void (*handler)(int)) {
  std::signal(SIGUSR1, handler);
  std::thread{[sleeper = ::pthread_self()] {
    for (int sent = 0; sent < 200; ++sent) {
      std::this_thread::sleep_for(10ms);
      ::pthread_kill(sleeper, SIGUSR1);
    }
    check::fail("It slept on through 200 signals. The reactor must get to look at its timers.");
  }}.detach();
}

CHECK(ReportsAReadableDescriptorForAsLongAsItIs) {
  const auto poller = make_my_poller();
  const Pair quiet;
  const Pair busy;
  poller->watch(quiet.fd(), Interest::read);
  poller->watch(busy.fd(), Interest::read);
  expect_ready(*poller, "before any byte has come", {});
  busy.make_readable();
  expect_ready(*poller, "when one has a byte", {{busy.fd(), true, false}});
  expect_ready(*poller, "again, with the byte still unread", {{busy.fd(), true, false}});
}

CHECK(KeepsItsListInTheKernelAndClosesIt) {
  const Pair pair;
  const std::set<int> before = open_descriptors();
  auto poller = make_my_poller();
  poller->watch(pair.fd(), Interest::read);
  poller->wait(0);
  std::set<int> lists = open_descriptors();
  std::erase_if(lists, [&](int fd) { return before.contains(fd); });
  expect(!lists.empty(), "The poller should have one descriptor of its own: the kernel's list.");
  pair.make_readable();
  expect(is_any_readable(lists), "A socket has a byte, and the kernel's list does not show it.");
  poller.reset();
  expect(open_descriptors().size() < before.size() + lists.size(),
         "The poller has gone, and its list is still open.");
}

CHECK(ChangesWhatIsWanted) {
  const auto poller = make_my_poller();
  const Pair pair;
  for (const Interest interest : {Interest::write, Interest::read_or_write}) {
    poller->watch(pair.fd(), interest);
    expect_ready(*poller, "when one has room, and that is wanted", {{pair.fd(), false, true}});
    poller->watch(pair.fd(), Interest::read);
    expect_ready(*poller, "when only reading is wanted again", {});
  }
  pair.make_readable();
  poller->watch(pair.fd(), Interest::read_or_write);
  expect_ready(*poller, "when one is ready for both", {{pair.fd(), true, true}});
  ::fcntl(pair.fd(), F_SETFL, O_NONBLOCK);  // macOS waits for room in spite of MSG_DONTWAIT.
  while (::send(pair.fd(), "x", 1, 0) > 0) continue;
  expect_ready(*poller, "when either is wanted, and it has a byte but no room",
               {{pair.fd(), true, false}});
  poller->watch(pair.fd(), Interest::write);
  expect_ready(*poller, "when only writing is wanted, and it has no room", {});
}

CHECK(ForgetsADescriptorAndTakesAnotherWithItsNumber) {
  const auto poller = make_my_poller();
  for (int round = 0; round < 2; ++round) {
    const Pair pair;
    pair.make_readable();
    poller->watch(pair.fd(), Interest::read);
    expect_ready(*poller, "while it is watched", {{pair.fd(), true, false}});
    poller->unwatch(pair.fd());
    expect_ready(*poller, "after unwatch", {});
  }
}

CHECK(ReportsAHangUp) {
  const auto poller = make_my_poller();
  net::Pipe pipe;
  poller->watch(pipe.reader.get(), Interest::read);
  pipe.writer.close();
  const Events events = poller->wait(0);
  expect(
      events.size() == 1 && events[0].fd == pipe.reader.get() && events[0].can_read,
      "A pipe's writer has gone, so a read would return 0 at once, and can_read should be true.\n"
      "For this, epoll sets only EPOLLHUP.");
}

CHECK(LeavesNoneOutOfMany) {
  const auto poller = make_my_poller();
  net::raise_descriptor_limit(0);
  const std::vector<Pair> pairs(300);
  for (const Pair& pair : pairs) poller->watch(pair.fd(), Interest::write);
  std::set<int> seen;
  for (int wait = 0; wait < 300 && seen.size() < 300; ++wait) {
    for (const Poller::Event& event : poller->wait(0)) seen.insert(event.fd);
  }
  expect(seen.size() == 300, "Of 300 that are ready, it reported " + std::to_string(seen.size()));
}

CHECK(SleepsForTheTimeoutOrUntilOneIsReady) {
  const auto poller = make_my_poller();
  const Pair pair;
  poller->watch(pair.fd(), Interest::read);
  const auto start = std::chrono::steady_clock::now();
  poller->wait(30);
  expect(std::chrono::steady_clock::now() - start >= 30ms, "wait(30) came back too soon.");
  std::thread later{[&] {
    std::this_thread::sleep_for(30ms);
    pair.make_readable();
  }};
  expect_same("The events from wait(-1)", listed(poller->wait(-1)),
              listed({{pair.fd(), true, false}}));
  later.join();
}

CHECK(ComesBackAfterASignal) {
  const auto poller = make_my_poller();
  const Pair pair;
  poller->watch(pair.fd(), Interest::read);
  keep_signalling([](int) {});
  expect_same("The events reported", listed(poller->wait(-1)), "");
  check::pass();
}

CHECK(AfterASignalReportsWhatCameMeanwhile) {
  const auto poller = make_my_poller();
  static const Pair pair;
  poller->watch(pair.fd(), Interest::read);
  keep_signalling([](int) { pair.make_readable(); });
  expect_same("The events from a wait that a signal ended, with a byte there to read",
              listed(poller->wait(-1)), listed({{pair.fd(), true, false}}));
  check::pass();
}

CHECK(ThrowsWhenTheKernelRefuses) {
  const auto poller = make_my_poller();
  try {
    poller->watch(900, Interest::read);
    poller->wait(0);  // With kqueue, a change may be saved for the wait.
  } catch (const std::system_error&) {
    return;
  }
  check::fail("It was asked to watch a descriptor that is not open, and said nothing.");
}

}  // namespace
