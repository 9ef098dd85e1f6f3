// The checks of the exercise "coroutines".
#include <fcntl.h>

#include "exercise/check.hpp"
#include "kernel/kernel.hpp"
#include "task.hpp"

using namespace std::chrono_literals;
using unblock_checks::Kernel;

namespace {

struct Waiting {
  Waiting() { ::fcntl(fd(), F_SETFL, O_NONBLOCK); }

  int fd() const { return connection.descriptor.get(); }

  // Lets the time pass, and then gives the reactor a millisecond.
  void settle(Clock::duration time = {}) {
    kernel.spend(time);
    reactor.after(1ms, [this] { reactor.stop(); });
    reactor.run();
  }

  void start() {
    bool has_returned = false;
    reactor.next_tick([&] { expect(has_returned, "It ran the reactor, and should suspend."); });
    task.emplace(wait_for_bytes(reactor, fd(), 5s)).start();
    has_returned = true;
    settle();
  }

  void send_a_byte() const { connection.peer.send("x"); }

  std::string after(Clock::duration time) {
    settle(time);
    return !task->is_done() ? "still waiting" : task->result() ? "true" : "false";
  }

  void expect_nothing_left() {
    const auto usual = kernel.on_poll;
    kernel.on_poll = [&](std::span<pollfd> entries, int timeout_ms) {
      expect(entries.empty(), "The awaitable has gone, and the socket is still watched.");
      expect(timeout_ms == 0, "The awaitable has gone, and its timer is still set.");
      return usual(entries, timeout_ms);
    };
    reactor.run();
    kernel.on_poll = usual;
  }

  Kernel kernel{unblock_checks::Narration::calls};
  Kernel::Connection connection = kernel.connection("the peer");
  Reactor reactor;
  std::optional<Task<bool>> task;
};

CHECK(GivesTrueWhenAByteComesAndLeavesItUnread) {
  Waiting waiting;
  waiting.start();
  expect_same("The co_await, before any byte", waiting.after(1s), "still waiting");
  waiting.send_a_byte();
  expect_same("The co_await, after a byte", waiting.after(0s), "true");
  waiting.expect_nothing_left();
  waiting.start();
  expect_same("A second co_await, with the byte still there", waiting.after(0s), "true");
}

CHECK(GivesFalseWhenTheTimeIsUp) {
  Waiting waiting;
  waiting.start();
  expect_same("The co_await, after 4.9 s of 5", waiting.after(4900ms), "still waiting");
  expect_same("The co_await, after 5.1 s", waiting.after(200ms), "false");
  waiting.expect_nothing_left();
}

CHECK(ResumesOnceIfBothHappenInOneTurn) {
  Waiting waiting;
  waiting.start();
  waiting.send_a_byte();
  expect(waiting.after(6s) != "still waiting", "It was not resumed at all.");
  waiting.expect_nothing_left();
}

CHECK(TakesEverythingBackIfTheTaskIsDestroyed) {
  Waiting waiting;
  waiting.start();
  waiting.task.reset();
  waiting.expect_nothing_left();
}

CHECK(SharesTheSocketWithAWriter) {
  Waiting waiting;
  waiting.start();
  Channel writer{waiting.reactor, waiting.fd()};
  writer.start(Interest::write, [&] { writer.stop(Interest::write); });
  waiting.settle();
  waiting.send_a_byte();
  expect_same("The co_await, after a writer has had its turn and a byte has come",
              waiting.after(0s), "true");
}

}  // namespace
