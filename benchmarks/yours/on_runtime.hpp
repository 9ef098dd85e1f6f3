// The worker that is compiled after a runtime. Each job leans on one part, and as few others as may
// be.
#pragma once

#include "peers/task_echo.hpp"
#include "yours/worker.hpp"

namespace bench {

constexpr int crowd = 50'000;

// The lambda holds the captures of its tasks, so it must be the caller's own, and not a copy.
std::vector<Task<>> start_many(int count, const auto& make) {
  std::vector<Task<>> tasks;
  tasks.reserve(count);
  for (int i = 0; i < count; ++i) tasks.emplace_back(make()).start();
  return tasks;
}

inline Task<int> one() {
  co_return 1;
}

inline Task<> awaits(Context /*context*/, int& left) {
  left = 1'000'000;
  for (int i = left; i > 0; --i) {
    const int got = co_await one();
    left -= got;
  }
}

inline Task<> waiters(Context context, int& left) {
  left = crowd;
  Condition condition;
  const auto wait = [&]() -> Task<> {
    co_await condition.wait(context);
    --left;
  };
  std::vector<Task<>> tasks = start_many(crowd, wait);
  for (int i = 0; i < crowd; ++i) condition.notify_one();
  for (Task<>& task : tasks) co_await task;
}

// Nothing is stopped, since throwing would take most of the time, whatever the design.
inline Task<> stoppable(Context context, int& left) {
  left = crowd;
  StopSwitch stop{context};
  const auto sleep = [&]() -> Task<> {
    co_await sleep_for(stop.context(), Clock::duration{});
    --left;
  };
  std::vector<Task<>> tasks = start_many(crowd, sleep);
  for (Task<>& task : tasks) co_await task;
}

inline Task<> children(Context context, int& left) {
  left = crowd;
  const auto child = [&](const Context& /*own*/) -> Task<> {
    co_await sleep_for(context, Clock::duration{});  // Not its own, whose token is the last job's.
    --left;
  };
  const auto body = [&](Scope& scope) -> Task<> {
    for (int i = 0; i < crowd; ++i) scope.start(child);
    co_return;
  };
  co_await with_scope(context, body);
}

inline Task<> queue(Context context, int& left) {
  constexpr int takers = 2000;
  left = takers;
  Queue<int> items{1};
  const auto take = [&]() -> Task<> {
    const int item = co_await items.pop(context);
    left -= item;
  };
  std::vector<Task<>> tasks = start_many(takers, take);
  for (int i = 0; i < takers; ++i) co_await items.push(context, 1);
  for (Task<>& task : tasks) co_await task;
}

inline Seconds runtime_job(const std::string& name) {
  Reactor reactor;
  if (name == "task_echo") {
    Echo echo{100};
    return run_echo(reactor, echo);
  }
  const std::map<std::string, Task<> (*)(Context, int&)> jobs{{"awaits", awaits},
                                                              {"waiters", waiters},
                                                              {"stoppable", stoppable},
                                                              {"children", children},
                                                              {"queue", queue}};
  int left = -1;
  const Seconds time = time_of([&] { run_task(reactor, jobs.at(name)(Context{reactor}, left)); });
  require(left == 0, "some of the work was not done");
  return time;
}

}  // namespace bench

// NOLINTNEXTLINE(misc-definitions-in-headers): it is compiled once, after an answer.
int main(int argc, char** argv) {
  return bench::work([&] { return bench::runtime_job(argv[argc - 1]); });
}
