// What tasks cost on our runtime, beside Asio's awaitable and Boost.Cobalt.
#include <iostream>
#include <unblock/runtime.hpp>

#include "tasks/jobs.hpp"

using namespace std::chrono_literals;
using namespace unblock;
using tasks::Job;
using tasks::Tally;

static Task<> pass_items(Context context, std::size_t capacity, Tally& tally) {
  Queue<int> queue{capacity};
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    scope.start([&](Context own) -> Task<> {
      for (int i = 0; i < tasks::items; ++i) co_await queue.push(own, 1);
    });
    for (int i = 0; i < tasks::items; ++i) tally.done += co_await queue.pop(scope.context());
  });
}

static Task<> yield_once(Context context, Tally& tally) {
  co_await sleep_for(context, 0s);
  ++tally.done;
}

static Task<> meet_deadlines(Context context, Tally& tally) {
  for (int i = 0; i < tasks::deadlines; ++i) {
    co_await with_deadline(context, 1h, [&](Context own) { return yield_once(own, tally); });
  }
}

static Task<> start_children(Scope& scope, Tally& tally) {
  for (int i = 0; i < tasks::crowd; ++i) {
    scope.start([&](Context own) { return yield_once(own, tally); });
  }
  co_return;
}

static Task<> sleep_until_stopped(Context context, int& asleep, Tally& tally) {
  const AtExit count{[&] { ++tally.done; }};
  ++asleep;
  co_await sleep_for(context, 1h);
}

static Task<> cancel_sleepers(Scope& scope, Tally& tally) {
  int asleep = 0;
  for (int i = 0; i < tasks::crowd; ++i) {
    scope.start([&](Context own) { return sleep_until_stopped(own, asleep, tally); });
  }
  while (asleep < tasks::crowd) co_await sleep_for(scope.context(), 1ms);
  tally.begin();
  scope.request_stop();
}

static Task<> do_job(Context context, Job job, Tally& tally) {
  const auto children = [&](Scope& scope) { return start_children(scope, tally); };
  const auto sleepers = [&](Scope& scope) { return cancel_sleepers(scope, tally); };
  tally.begin();
  if (job == Job::queue_of_1) co_await pass_items(context, 1, tally);
  if (job == Job::queue_of_64) co_await pass_items(context, 64, tally);
  if (job == Job::deadline) co_await meet_deadlines(context, tally);
  if (job == Job::children) co_await with_scope(context, children);
  if (job == Job::cancel) co_await with_scope(context, sleepers);
  tally.end();
}

static void on_ours(Job job, int idle_socket, Tally& tally) {
  Reactor reactor{best_poller()};
  reactor.watch(idle_socket, Interest::read, [] {});
  run_task(reactor, do_job({reactor}, job, tally));
}

static void add(const std::string& name, Job job, int count) {
  std::vector contenders{std::pair{"unblock", &on_ours}};
#ifdef HAS_COBALT
  contenders.emplace_back("asio", &tasks::on_asio);
  contenders.emplace_back("cobalt", &tasks::on_cobalt);
#endif
  for (const auto& contender : contenders) {
    bench::add(name + '/' + contender.first, [=] {
      const net::Listener idle{{"127.0.0.1", 0}};
      Tally tally;
      contender.second(job, idle.fd(), tally);
      bench::require(tally.done == count, "some of the work was not done");
      return bench::Sample{tally.time, {{"each_ns", 1e9 * tally.time.count() / count}}};
    });
  }
}

int main(int argc, char** argv) {
#ifndef HAS_COBALT
  std::cerr << "Asio and Cobalt are left out: they need Boost 1.86, as environment.yml has.\n";
#endif
  add("queue_of_1", Job::queue_of_1, tasks::items);
  add("queue_of_64", Job::queue_of_64, tasks::items);
  add("deadline", Job::deadline, tasks::deadlines);
  add("children", Job::children, tasks::crowd);
  add("cancel", Job::cancel, tasks::crowd);
  return bench::run(argc, argv,
                    {.name = "tasks",
                     .description = "Items through a queue, a deadline round a yield, starting "
                                    "children that yield once, and cancelling sleepers.",
                     .columns = {{"each_ns", "each, ns"}},
                     .baseline = {"asio"}});
}
