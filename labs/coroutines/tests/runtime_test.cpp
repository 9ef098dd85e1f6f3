// The runtime. Tests are built unoptimised, so nothing here is helped by a tail call.
#include <sys/resource.h>

#include "cancellation/deadline.hpp"
#include "cancellation/queue.hpp"
#include "cancellation/run_blocking.hpp"
#include "coroutines/io.hpp"
#include "coroutines/run_task.hpp"
#include "on_a_loop.hpp"
#include "testing/server.hpp"

namespace {

using Tasks = OnALoop;
using Sockets = OnALoop;
using Scopes = OnALoop;
using Deadlines = OnALoop;
using Queues = OnALoop;
using Threads = OnALoop;

Task<int> one() {
  co_return 1;
}

TEST_F(Tasks, DoNothingUntilTheyAreStartedAndHaveNoResultUntilTheyEnd) {
  const auto seven = [&]() -> Task<int> {
    log += "started";
    co_await sleep_for(unstoppable, 1ms);
    co_return 7;
  };
  Task<int> task = seven();
  EXPECT_EQ(log, "");
  task.start();
  EXPECT_THROW(task.result(), std::logic_error);
  EXPECT_EQ(run(std::move(task)), 7);
}

TEST_F(Tasks, AMillionAwaitsThatEndAtOnceDoNotOverflowTheStack) {
  const auto count_up = []() -> Task<int> {
    int count = 0;
    while (count < 1'000'000) count += co_await one();
    co_return count;
  };
  EXPECT_EQ(run(count_up()), 1'000'000);
}

TEST_F(Tasks, AWaiterMayBeDestroyedBeforeATaskThatIsOwnedElsewhere) {
  Task<> work = sleep_for(unstoppable, 1ms);
  const auto wait = [&]() -> Task<> { co_await work; };
  wait().start();
  reactor.run();
  EXPECT_TRUE(work.is_done());
}

TEST_F(Tasks, RunTaskReturnsWhenItsTaskEndsAndThrowsIfItNeverCan) {
  const TimerId other_work = reactor.after(1h, [] {});
  run_task(reactor, sleep_for(unstoppable, 1ms));
  reactor.cancel(other_work);
  Condition never;
  const auto wait = [&]() -> Task<> { co_await never.wait(unstoppable); };
  EXPECT_THROW(run_task(reactor, wait()), std::runtime_error);
  EXPECT_FALSE(never.has_waiters());
}

TEST_F(Tasks, OneThatIsDestroyedAfterItWasWokenIsNotResumed) {
  lingers(root.context()).start();
  std::optional woken{lingers(root.context())};
  woken->start();
  root.request_stop();
  woken.reset();
  reactor.run();
  EXPECT_EQ(log, "");
}

// Each end sends more than the kernel holds, and so can finish only if it reads meanwhile.
TEST_F(Sockets, AReaderAndAWriterShareOne) {
  std::string sent;
  while (sent.size() < 2'000'000) sent += std::to_string(sent.size());
  const auto talk = [&](Context context, net::Descriptor end) -> Task<> {
    AsyncSocket socket{reactor, std::move(end)};
    std::string heard;
    co_await with_scope(context, [&](Scope& scope) -> Task<> {
      scope.start([&](const Context& child) { return socket.write_all(child, sent); });
      while (heard.size() < sent.size()) heard += co_await socket.read(scope.context());
    });
    log += heard == sent ? "same " : "different ";
  };
  auto ends = connected_pair();
  run_scope([&](Scope& scope) -> Task<> {
    for (net::Descriptor& end : ends) {
      scope.start([&](const Context& context) { return talk(context, std::move(end)); });
    }
    co_return;
  });
  EXPECT_EQ(log, "same same ");
}

TEST_F(Sockets, ASecondReaderIsAnErrorAndAStoppedOneTakesNoBytes) {
  auto ends = connected_pair();
  AsyncSocket socket{reactor, std::move(ends[0])};
  Task<std::string> first = socket.read(root.context());
  first.start();
  EXPECT_THROW(run_task(reactor, socket.read(unstoppable)), std::logic_error);
  ::send(ends[1].get(), "x", 1, 0);
  root.request_stop();
  reactor.run();  // It ends, so a watch with nobody behind it does not spin.
  EXPECT_THROW(first.result(), Stopped);
  EXPECT_EQ(run_task(reactor, socket.read(unstoppable)), "x");
  ends[1].close();
  EXPECT_EQ(run_task(reactor, socket.read(unstoppable)), "");
  EXPECT_THROW(run_task(reactor, socket.write_all(unstoppable, "x")), net::Error);
}

TEST_F(Sockets, AcceptWaitsForADescriptorToBeFree) {
  const net::Listener listening{{"127.0.0.1", 0}};
  AsyncSocket listener{reactor, net::Descriptor{::dup(listening.fd())}};
  const rig::Peer client{listening.port()};
  rlimit usual{};
  ::getrlimit(RLIMIT_NOFILE, &usual);
  const int lowest_free = net::Descriptor{::dup(listening.fd())}.get();
  const rlimit none_left{static_cast<rlim_t>(lowest_free), usual.rlim_max};
  ::setrlimit(RLIMIT_NOFILE, &none_left);
  reactor.after(20ms, [&] {
    ::setrlimit(RLIMIT_NOFILE, &usual);
    log += "freed";
  });
  EXPECT_TRUE(run_task(reactor, listener.accept(unstoppable)).is_open());
  EXPECT_EQ(log, "freed");
}

TEST_F(Sockets, AFetchEndsWithItsArticlesOrWithItsSocketClosed) {
  const rig::Server dripping{rig::drip_a_feed};
  EXPECT_FALSE(run(fetch(unstoppable, dripping.request())).empty());

  std::atomic<int> closed = 0;
  const rig::Server silent{[&](rig::Peer& peer) {
    peer.read_to_end();
    ++closed;
  }};
  const auto download = [&](const Context& context) { return fetch(context, silent.request()); };
  EXPECT_THROW(run(with_deadline(unstoppable, 20ms, download)), net::Error);
  std::optional destroyed{with_deadline(unstoppable, 1h, download)};
  destroyed->start();
  reactor.after(20ms, [&] { destroyed.reset(); });
  reactor.run();
  EXPECT_TRUE(rig::eventually([&] { return closed == 2; }));
}

TEST_F(Scopes, OneWaitsForChildrenThatItsChildrenStart) {
  run_scope([&](Scope& scope) -> Task<> {
    scope.start([&](Context context) -> Task<> {
      co_await sleep_for(context, 1ms);
      scope.start([&](Context later) -> Task<> {
        co_await sleep_for(later, 1ms);
        log += "second ";
      });
      log += "first ";
    });
    log += "body ";
    co_return;
  });
  EXPECT_EQ(log, "body first second ");
}

long peak_kib() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;
#endif
  return usage.ru_maxrss;
}

TEST_F(Scopes, TwoHundredThousandFinishedChildrenHoldNothing) {
  const auto captured = std::make_shared<int>();
  const long before = peak_kib();
  run_scope([&](Scope& scope) -> Task<> {
    Condition go;
    for (int batch = 0; batch < 200; ++batch) {
      for (int i = 0; i < 500; ++i) {
        scope.start([captured](Context) -> Task<> { co_return; });
        scope.start([captured, &go](Context context) -> Task<> { co_await go.wait(context); });
      }
      go.notify_all();
      co_await sleep_for(scope.context(), 0ms);
      EXPECT_EQ(captured.use_count(), 1);
    }
  });
  if (!UNBLOCK_IS_SANITIZED) {  // A sanitizer keeps freed memory from being used again.
    EXPECT_LT(peak_kib() - before, 4000);
  }
}

TEST_F(Scopes, AFinishedChildsSocketIsClosedWhileTheBodyRuns) {
  auto ends = connected_pair();
  run_scope([&](Scope& scope) -> Task<> {
    scope.start(
        [end = std::move(ends[0])](const Context& context) { return sleep_for(context, 1ms); });
    AsyncSocket other{reactor, std::move(ends[1])};
    const auto read = [&](const Context& context) { return other.read(context); };
    log = "[" + co_await with_deadline(unstoppable, 20s, read) + "]";
  });
  EXPECT_EQ(log, "[]");
}

TEST_F(Scopes, AFailureStopsTheSiblingsAndIsThrownOnceTheyHaveEnded) {
  const auto body = [&](Scope& scope) -> Task<> {
    scope.start(lingers);
    scope.start([&](Context context) -> Task<> {
      try {
        co_await sleep_for(context, 1h);
      } catch (const Stopped&) {
        throw std::length_error{"the second failure"};
      }
    });
    co_await sleep_for(scope.context(), 1ms);
    throw std::range_error{"the first failure"};
  };
  EXPECT_THROW(run_scope(body), std::range_error);
  EXPECT_EQ(log, "asked tidied ");
  EXPECT_FALSE(root.context().stop.stop_requested());
}

TEST_F(Scopes, OneEndsItsOwnRequestButPassesOnItsParents) {
  const auto body = [&](Scope& scope) -> Task<> {
    scope.start(lingers);
    scope.request_stop();
    log += "requested ";
    co_return;
  };
  run_scope(body);
  EXPECT_EQ(log, "requested asked tidied ");
  root.request_stop();
  EXPECT_THROW(run_scope(body), Stopped);
}

TEST_F(Deadlines, ARetryLoopHearsOfItsOwnButNotOfItsCallers) {
  const auto keep_trying = [&](Context context) -> Task<> {
    for (const Clock::duration patience : {Clock::duration{}, Clock::duration{1h}}) {
      try {
        co_await with_deadline(context, patience, lingers);
      } catch (const std::exception&) {
        log += "again ";
        reactor.after({}, [&] { root.request_stop(); });
      }
    }
  };
  EXPECT_THROW(run(with_deadline(root.context(), 1h, keep_trying)), Stopped);
  EXPECT_EQ(log, "asked tidied again asked tidied ");
}

TEST_F(Deadlines, AnOuterOneCutsALongerOneShort) {
  const auto patient = [&](const Context& context) { return with_deadline(context, 1h, lingers); };
  EXPECT_THAT([&] { run(with_deadline(root.context(), 1ms, patient)); },
              testing::ThrowsMessage<net::Error>(testing::HasSubstr("0.001 s")));
}

TEST_F(Deadlines, AStopOfTheWorksOwnIsNoTimeout) {
  const auto give_up = [&](Context context) -> Task<> {
    StopSwitch own{context};
    own.request_stop();
    co_await sleep_for(own.context(), 1h);
  };
  EXPECT_THROW(run(with_deadline(unstoppable, 1h, give_up)), Stopped);
}

TEST_F(Deadlines, OneEndsAWriterWhosePeerAlwaysKeepsUp) {
  auto ends = connected_pair();
  AsyncSocket socket{reactor, std::move(ends[0])};
  const auto pour = [&](Context context) -> Task<> {
    for (int i = 0; i < 1000; ++i) {
      co_await socket.write_all(context, "x");
      char byte = 0;
      ::recv(ends[1].get(), &byte, 1, 0);
    }
  };
  EXPECT_THROW(run(with_deadline(unstoppable, 0ms, pour)), net::Error);
}

TEST_F(Deadlines, OneEndsTwoTasksThatWouldKeepEachOtherBusyForEver) {
  Queue<int> queue{1};
  const auto body = [&](Scope& scope) -> Task<> {
    scope.start([&](Context context) -> Task<> {
      while (true) co_await queue.push(context, 1);
    });
    while (true) co_await queue.pop(scope.context());
  };
  const auto busy = [&](const Context& context) { return with_scope(context, body); };
  EXPECT_THROW(run(with_deadline(unstoppable, 5ms, busy)), net::Error);
}

TEST_F(Queues, AFullOneMakesItsProducerWait) {
  Queue<std::unique_ptr<int>> queue{2};
  run_scope([&](Scope& scope) -> Task<> {
    scope.start([&](Context context) -> Task<> {
      for (int i = 1; i <= 3; ++i) {
        co_await queue.push(context, std::make_unique<int>(i));
        log += '+';
      }
    });
    for (int i = 0; i < 3; ++i) log += std::to_string(*co_await queue.pop(scope.context()));
  });
  EXPECT_EQ(log, "++12+3");
}

TEST_F(Queues, AnItemThatComesInTheTurnOfAStopRequestIsNotLost) {
  for (const bool is_stopped_first : {true, false}) {
    Queue<int> queue{1};
    StopSwitch stop{unstoppable};
    Task<int> first = queue.pop(stop.context());
    Task<int> second = queue.pop(unstoppable);
    first.start();
    second.start();
    if (is_stopped_first) stop.request_stop();
    queue.try_push(7);
    stop.request_stop();
    reactor.run();
    EXPECT_EQ(is_stopped_first ? second.result() : first.result(), 7);
  }
}

TEST_F(Queues, AStoppedPushAddsNothing) {
  Queue<int> queue{1};
  EXPECT_TRUE(queue.try_push(1));
  EXPECT_FALSE(queue.try_push(2));
  reactor.future_tick([&] { root.request_stop(); });
  EXPECT_THROW(run(queue.push(root.context(), 3)), Stopped);
  EXPECT_EQ(queue.try_pop(), 1);
  EXPECT_EQ(queue.try_pop(), std::nullopt);
}

TEST_F(Threads, ABlockingCallGivesItsValueOrItsError) {
  EXPECT_EQ(run(run_blocking(unstoppable, [] { return 7; })), 7);
  EXPECT_THROW(run(run_blocking(unstoppable, [] { throw std::range_error{"no"}; })),
               std::range_error);
}

TEST_F(Threads, ADeadlineWaitsForAThreadThatHasTheBuffer) {
  const auto read = [&](Context context) -> Task<> {
    std::string buffer;
    co_await run_blocking(context, [&] {
      rig::eventually([&] { return context.stop.stop_requested(); });
      buffer = "written late";
    });
    log += buffer;
    co_await run_blocking(context, [&] { log += ", and begun after the request"; });
  };
  EXPECT_THROW(run(with_deadline(root.context(), 1ms, read)), net::Error);
  EXPECT_EQ(log, "written late");
}

}  // namespace
