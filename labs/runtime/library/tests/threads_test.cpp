// Calls on other threads.
#include <set>

#include "shared/on_a_loop.hpp"
#include "testing/server.hpp"

namespace {

using Threads = OnALoop;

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

TEST_F(Threads, ManyCallsShareAFewThreads) {
  std::set<std::thread::id> threads;
  int calls = 0;
  const auto work = [] {
    std::this_thread::sleep_for(1ms);
    return std::this_thread::get_id();
  };
  run_scope([&](Scope& scope) -> Task<> {
    for (int i = 0; i < 600; ++i) {
      scope.start([&](Context own) -> Task<> {
        threads.insert(co_await run_blocking(own, work));
        ++calls;
      });
    }
    co_return;
  });
  EXPECT_EQ(calls, 600);
  EXPECT_LE(threads.size(), max_blocking_threads);
}

TEST_F(Threads, ACallThatIsStoppedWhileItWaitsForOneNeverBegins) {
  ThreadPool pool{reactor, 1};
  auto first = started(pool.run(root.context(), [&] { log += "first"; }));
  auto second = started(pool.run(root.context(), [&] { log += "second"; }));
  root.request_stop();
  reactor.run();
  EXPECT_THROW(second->result(), Stopped);
  EXPECT_EQ(log, "first");
}

}  // namespace
