// What tasks cost on our runtime, beside Asio's awaitable and Boost.Cobalt.
#include <iostream>
#include <unblock/runtime.hpp>

#include "tasks/jobs.hpp"

using namespace std::chrono_literals;
using namespace unblock;
using tasks::Job;
using tasks::Order;
using tasks::Tally;

static Task<> pass_items(Context context, Order order, Tally& tally) {
  Queue<int> queue{order.capacity};
  co_await with_scope(context, [&](Scope& scope) -> Task<> {
    scope.start([&](Context own) -> Task<> {
      for (int i = 0; i < tasks::items; ++i) {
        if (order.is_tuned && queue.try_push(1)) continue;
        co_await queue.push(own, 1);
      }
    });
    for (int i = 0; i < tasks::items; ++i) {
      std::optional<int> item = order.is_tuned ? queue.try_pop() : std::nullopt;
      if (!item) item = co_await queue.pop(scope.context());
      tally.done += *item;
    }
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

static Task<> do_job(Context context, Order order, Tally& tally) {
  const auto children = [&](Scope& scope) { return start_children(scope, tally); };
  const auto sleepers = [&](Scope& scope) { return cancel_sleepers(scope, tally); };
  tally.begin();
  if (order.job == Job::queue) co_await pass_items(context, order, tally);
  if (order.job == Job::deadline) co_await meet_deadlines(context, tally);
  if (order.job == Job::children) co_await with_scope(context, children);
  if (order.job == Job::cancel) co_await with_scope(context, sleepers);
  tally.end();
}

static void on_ours(Order order, int idle_socket, Tally& tally) {
  Reactor reactor{best_poller()};
  reactor.watch(idle_socket, Interest::read, [] {});
  run_task(reactor, do_job({reactor}, order, tally));
}

static void add(const std::string& name, decltype(&on_ours) run, Order order, int count) {
  bench::add(name, [=] {
    const net::Listener idle{{"127.0.0.1", 0}};
    Tally tally;
    run(order, idle.fd(), tally);
    bench::require(tally.done == count, "some of the work was not done");
    return bench::Sample{tally.time, {{"each_ns", 1e9 * tally.time.count() / count}}};
  });
}

static void add_all(const std::string& name, Order order, int count) {
  add(name + "/unblock", on_ours, order, count);
#ifdef HAS_COBALT
  add(name + "/asio", tasks::on_asio, order, count);
  if (order.job == Job::cancel) {
    add(name + "/asio_no_throw", tasks::on_asio, {.job = Job::cancel, .is_tuned = true}, count);
  }
  if (!order.is_tuned) add(name + "/cobalt", tasks::on_cobalt, order, count);
#endif
}

int main(int argc, char** argv) {
#ifndef HAS_COBALT
  std::cerr << "Asio and Cobalt are left out: they need Boost 1.86, as environment.yml has.\n";
#endif
  for (const std::size_t capacity : {1, 64}) {
    const std::string name = "queue_of_" + std::to_string(capacity);
    add_all(name, {Job::queue, capacity}, tasks::items);
    add_all(name + "_tried_first", {Job::queue, capacity, true}, tasks::items);
  }
  add_all("deadline", {Job::deadline}, tasks::deadlines);
  add_all("children", {Job::children}, tasks::crowd);
  add_all("cancel", {Job::cancel}, tasks::crowd);
  return bench::run(argc, argv,
                    {.name = "tasks",
                     .description = "Items through a queue, a deadline round a yield, starting "
                                    "children that yield once, and cancelling sleepers.",
                     .columns = {{"each_ns", "each, ns"}},
                     .baseline = {"asio"}});
}
