// Stage 7: run_blocking. Its threads and pipes are real, so the checks go by flags, not by time.
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <thread>

#include "scene.hpp"

namespace unblock_checks {
namespace {

void explain_sigpipe(int) {
  // NOLINTNEXTLINE(bugprone-signal-handler): the thread's own write() has raised it.
  check::fail(
      "SIGPIPE: the work's thread wrote to its pipe after the reading end had been closed. Locals\n"
      "are destroyed last to first, so declare the thread after whatever owns that end. It is "
      "then\n"
      "joined before that is closed.");
}

// Work that blocks until the check lets it end.
class Chore {
 public:
  explicit Chore(bool throws = false) : throws_{throws} {
    check::allow(30s);
    const auto before = std::signal(SIGPIPE, explain_sigpipe);
    if (before != SIG_DFL) std::signal(SIGPIPE, before);
  }

  template <class T = Item>
  Task<T> run(const Context& context) {
    return run_blocking<T>(context, [this] { return work(); });
  }
  void wait_until_begun(Scene& scene) const {
    scene.settle();
    wait_for(has_begun, "The work has not begun. Each call needs a thread, at once.");
    note("  the work has begun, on its thread");
  }
  void let_end(Scene& scene, const Run& run) {
    note("  the work is allowed to end");
    may_end = true;
    wait_for(has_ended, "The work has not ended.");
    for (int i = 0; i < 150 && !run.has_ended(); ++i) scene.settle();
  }

  std::atomic<bool> has_begun = false;
  std::atomic<bool> may_end = false;
  std::atomic<bool> has_ended = false;
  std::atomic<int> naps_before_ending = 0;

 private:
  // The loop's thread has a pretend clock, so the naps are taken on another.
  static void wait_for(const std::atomic<bool>& flag, const char* otherwise) {
    std::thread{[&] {
      for (int i = 0; i < 2500 && !flag; ++i) ::usleep(1000);
    }}.join();
    if (!flag) check::fail(otherwise);
  }

  Item work() {
    if (std::this_thread::get_id() == loops_thread_) {
      check::fail("The work is run on the loop's thread, where it would hold up every task.");
    }
    has_begun = true;
    wait_for(may_end,
             "The loop's thread is blocked, waiting for the work, so no other task can run.\n"
             "Call get() or join() only when the work has said that it has ended.");
    for (int i = 0; i < naps_before_ending; ++i) ::usleep(1000);
    has_ended = true;
    if (throws_) throw 42;
    return Item{"news"};
  }

  bool throws_;
  std::thread::id loops_thread_ = std::this_thread::get_id();
};

std::string advice_for(const Run& run) {
  if (run.outcome().find(std::strerror(ENOTSOCK)) != std::string::npos) {
    return "A pipe is no socket, so recv() fails on it, and with that your AsyncSocket::read. "
           "Wait\n"
           "with readable() instead, and take the byte with ::read() if you need to.";
  }
  if (run.has_ended()) return "";
  return "However the work ends, its thread must then write to a pipe that the loop watches.";
}

Task<Item> notes_its_thread(Task<Item> task) {
  const std::thread::id before = std::this_thread::get_id();
  Item item = co_await task;
  expect(std::this_thread::get_id() == before,
         "The task went on on the work's thread. Only the loop's thread may resume it.");
  co_return item;
}

}  // namespace

STAGE_CHECK(7, SleepsWhileAnotherThreadWorks) {
  Scene scene;
  Chore chore;
  const Run a{"A", "run_blocking(work)", notes_its_thread(chore.run(scene.context()))};
  chore.wait_until_begun(scene);
  a.expect(still_waits, "The work has not ended.");
  scene.expect_no_timer(
      "Do not keep looking to see whether the work has ended. Let it wake the loop.");
  expect(
      !scene.spy.watches().empty(),
      "The loop watches nothing, so nothing can wake it. It is not thread-safe, so the work's\n"
      "thread may not call it. Watch one end of a pipe, and have the thread write to the other.");
  scene.expect_rest("Let the loop sleep until the pipe is readable.");
  chore.let_end(scene, a);
  a.expect("gives \"news\"", advice_for(a));
}

STAGE_CHECK(7, BringsAnExceptionBackFromTheThread) {
  Scene scene;
  Chore chore{true};
  note("this work returns void, and will throw");
  const Run a{"A", "run_blocking(work)", chore.run<void>(scene.context())};
  chore.wait_until_begun(scene);
  chore.let_end(scene, a);
  a.expect(throws_odd_trouble, advice_for(a));
}

STAGE_CHECK(7, RunsSeveralCallsAtOnce) {
  Scene scene;
  Chore slow;
  Chore quick;
  const Run a{"A", "run_blocking(slow)", slow.run(scene.context())};
  const Run b{"B", "run_blocking(quick)", quick.run<void>(scene.context())};
  slow.wait_until_begun(scene);
  quick.wait_until_begun(scene);
  quick.let_end(scene, b);
  b.expect(returns, advice_for(b));
  a.expect(still_waits, "It was B's work that ended.");
  slow.let_end(scene, a);
  a.expect("gives \"news\"", advice_for(a));
}

STAGE_CHECK(7, DoesNotBeginWhenItIsStoppedAlready) {
  Scene scene;
  Chore chore;
  chore.may_end = true;
  StopSwitch stop{scene.context()};
  note("stop.request_stop()");
  stop.request_stop();
  Run a{"A", "run_blocking(stop.context(), work)", chore.run(stop.context())};
  scene.settle();
  a.expect(throws_stopped, "Look at the token before you make a thread.");
  a.destroy();
  expect(!chore.has_begun, "The work was run all the same.");
}

STAGE_CHECK(7, WaitsForTheWorkEvenWhenStopped) {
  Scene scene;
  Chore chore;
  StopSwitch stop{scene.context()};
  const Run a{"A", "run_blocking(stop.context(), work)", chore.run(stop.context())};
  chore.wait_until_begun(scene);
  note("stop.request_stop(). The thread may be using A's locals, so this wait needs a shield");
  stop.request_stop();
  scene.expect_rest("Wait for the pipe with a context that nobody can stop.");
  a.expect(still_waits, "The work has not ended.");
  chore.let_end(scene, a);
  a.expect("gives \"news\"", "The work was done, so give its result. A's next wait will throw.");
}

STAGE_CHECK(7, WaitsForTheWorkEvenWhenDestroyed) {
  Scene scene;
  Chore chore;
  chore.naps_before_ending = 50;
  Run a{"A", "run_blocking(work)", chore.run(scene.context())};
  chore.wait_until_begun(scene);
  note("  the work will end in 50 ms");
  chore.may_end = true;
  a.destroy();
  expect(chore.has_ended,
         "The frame has gone, and the thread is still running. A destructor cannot await, so here\n"
         "it has to block: join the thread, before anything that the thread uses is destroyed.");
}

STAGE_CHECK(7, LeavesNoDescriptorBehind) {
  Scene scene;
  int after_first = 0;
  for (int i = 0; i < 3; ++i) {
    Chore chore;
    Run a{"A", "run_blocking(work)", chore.run(scene.context())};
    chore.wait_until_begun(scene);
    chore.let_end(scene, a);
    a.destroy();
    expect(scene.spy.watches().empty(), "The loop still watches the pipe, so it would never end.");
    if (i == 0) after_first = real_descriptors();
  }
  expect(real_descriptors() <= after_first, "Each call leaves a descriptor open. Close both ends.");
}

}  // namespace unblock_checks
