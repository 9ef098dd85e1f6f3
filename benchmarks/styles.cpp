// Callbacks, promises, coroutines, fibers and threads: what a switch, a wait and a search cost.
#include <fmt/format.h>

#include <condition_variable>
#include <deque>
#include <latch>
#include <mutex>
#include <thread>

#include "fibers/fiber.hpp"
#include "harness/aggregators.hpp"
#include "process/memory.hpp"
#include "promises/combine.hpp"
#include "shared/tasks.hpp"

using namespace std::chrono_literals;

namespace {

constexpr int switches = 100'000;
constexpr int waiting_tasks = 10'000;

// A switch is one task giving way and being carried on: through next_tick, or the kernel.

void switch_callbacks(Reactor& reactor, int& count) {
  reactor.next_tick([&] {
    if (++count < switches) switch_callbacks(reactor, count);
  });
}

void switch_promises(Reactor& reactor, int& count) {
  const Promise<Nothing> promise{reactor};
  promise.then([&](Nothing) {
    if (++count < switches) switch_promises(reactor, count);
  });
  promise.resolve(Nothing{});
}

struct NextTick : std::suspend_always {
  void await_suspend(std::coroutine_handle<> task) const {
    reactor->next_tick([task] { task.resume(); });
  }
  Reactor* reactor;
};

Task<> keep_switching(Reactor& reactor, int& count) {
  for (const NextTick next_tick{{}, &reactor}; count < switches; ++count) co_await next_tick;
}

void switch_coroutines(Reactor& reactor, int& count) {
  Task<> task = keep_switching(reactor, count);
  task.start();
  reactor.run();
}

void switch_fibers(Reactor& reactor, int& count) {
  const Fiber fiber{reactor, [&] {
                      for (Fiber& self = Fiber::current(); count < switches; ++count) {
                        reactor.next_tick([&self] { self.resume(); });
                        self.suspend();
                      }
                    }};
  reactor.run();
}

void switch_threads(Reactor&, int& count) {
  std::mutex mutex;
  std::condition_variable changed;
  const auto take_turns = [&](int parity) {
    std::unique_lock lock{mutex};
    for (int turn = 0; turn < switches / 20; ++turn) {  // A tenth as many, counted tenfold.
      changed.wait(lock, [&] { return count / 10 % 2 == parity; });
      count += 10;
      changed.notify_one();
    }
  };
  std::thread other{take_turns, 1};  // Xcode 16 has no std::jthread.
  take_turns(0);
  other.join();
}

void add_switch(const std::string& style, void (*job)(Reactor&, int&)) {
  bench::add("switch/" + style, [job] {
    Reactor reactor;
    int count = 0;
    const bench::Seconds time = bench::time_of([&] {
      job(reactor, count);
      reactor.run();
    });
    bench::require(count == switches, "some switches were not made");
    return bench::Sample{time, {{"ns_each", 1e9 * time.count() / switches}}};
  });
}

// In a process of its own: starts the tasks, each asleep for an hour, and prints what they cost.
[[noreturn]] void hold_waiting_tasks(const std::string& style) {
  Reactor reactor;
  std::deque<Task<>> tasks;
  std::deque<Fiber> fibers;
  std::latch started{style == "threads" ? waiting_tasks : 0};
  const double before = process::proc_figure("VmRSS");
  for (int i = 0; i < waiting_tasks; ++i) {
    if (style == "callbacks") reactor.after(1h, [] {});
    if (style == "promises") delay(reactor, 1h).then([](Nothing) {});
    if (style == "coroutines") tasks.emplace_back(sleep_for({reactor}, 1h)).start();
    if (style == "fibers") fibers.emplace_back(reactor, [] { this_fiber::sleep_for(1h); });
    if (style != "threads") continue;
    std::thread{[&] {
      started.count_down();
      std::this_thread::sleep_for(1h);
    }}.detach();
  }
  started.wait();
  reactor.after(0ms, [&] { reactor.stop(); });
  reactor.run();
  fmt::print("{}\n", 1024 * (process::proc_figure("VmRSS") - before) / waiting_tasks);
  std::fflush(stdout);
  std::_Exit(0);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 3 && argv[1] == std::string{"--hold"}) hold_waiting_tasks(argv[2]);
  const newsroom::Newsroom newsroom;
  add_switch("callbacks", switch_callbacks);
  add_switch("promises", switch_promises);
  add_switch("coroutines", switch_coroutines);
  add_switch("fibers", switch_fibers);
  add_switch("threads", switch_threads);

  const std::vector<std::string> styles{"callbacks", "promises", "coroutines", "fibers", "threads"};
  for (const std::string& style : styles) {
    bench::add(fmt::format("waiting/{}/{}", style, waiting_tasks), [style] {
      const auto outcome = process::run({{bench::built("bench_styles"), "--hold", style}});
      bench::require(outcome.status == 0, "they could not all be started");
      return bench::Sample{outcome.wall, {{"bytes_each", std::stod(outcome.out)}}};
    });
  }
  const bench::Listings sources = bench::alike(newsroom, 1000, 100, 2000);
  for (const std::string& style : styles) {
    const std::string program = style == "callbacks" ? step_program(6) : "lab_" + style;
    bench::add("feeds/" + style + "/1000",
               [=] { return bench::as_whole_process(bench::run_checked(program, sources)); });
  }
  return bench::run(argc, argv,
                    {.name = "styles",
                     .description = "Five ways to wait. The ratio is to step 6's callbacks.",
                     .columns = {{"ns_each", "ns each"},
                                 {"bytes_each", "bytes each"},
                                 {"cpu_ms", "CPU, ms", 1},
                                 {"peak_mib", "peak, MiB", 1}},
                     .baseline = {"callbacks"}});
}
