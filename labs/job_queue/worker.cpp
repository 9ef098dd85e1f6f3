// Whatever goes wrong, the connection is dropped, and the broker gives the job to the next worker.
#include "worker.hpp"

#include <fmt/format.h>

#include "terminal/text.hpp"

// A quorum queue drops a message that has gone back too often: by default, over 20 times. Long
// before that we replace it with a copy, whose count starts again.
constexpr int most_returns = 2;

static void say(const std::string& news) {
  fmt::print(stderr, "lab_jobs {}: {}\n", ::getpid(), terminal::printable(news));
}

Task<> Worker::run(Context context, bool has_worked, std::optional<Clock::duration> max_age) {
  StopSwitch life{context};
  std::optional<ScopedTimer> retirement;
  const auto log_in = [this] { return open_connection(settings_, true); };
  std::chrono::milliseconds pause{0};
  while (true) {
    std::string trouble;
    try {
      co_await sleep_for(life.context(), pause);
      co_await store_.open(life.context());
      Broker broker{context.reactor, co_await run_blocking(life.context(), log_in)};
      has_worked = true;
      if (max_age && !retirement) {
        retirement.emplace(context.reactor, *max_age, [&] { life.request_stop(); });
      }
      say("waiting for jobs");
      co_await take_jobs(life.context(), broker);
    } catch (const Stopped&) {
      co_return;
    } catch (const BrokerError& error) {
      trouble = std::string{"the broker: "} + error.what();
    } catch (const history::Error& error) {
      trouble = std::string{"the history: "} + error.what();
    }
    if (!has_worked) throw std::runtime_error{trouble};
    pause = back_off_.next();
    say(fmt::format("{}; trying again in {} ms", trouble, pause.count()));
  }
}

Task<> Worker::take_jobs(Context context, Broker& broker) {
  while (true) {
    const Delivery delivery = co_await broker.next_delivery(context);
    co_await deal_with(shield(context), broker, delivery);  // A stop request waits for this job.
    broker.acknowledge(delivery);                           // Only now, after the commit.
  }
}

// Afterwards the job is either recorded, or safe in a queue as a new message.
Task<> Worker::deal_with(Context context, Broker& broker, const Delivery& delivery) {
  if (delivery.returns >= most_returns) {
    broker.publish(settings_.queue, delivery.body);
    co_return co_await broker.confirmed(context);
  }
  try {
    co_await search_and_record(context, parse_job(delivery.body));
  } catch (const std::invalid_argument& reason) {
    broker.publish(settings_.dead_queue(), delivery.body, reason.what());
    say(fmt::format("a message goes to {}: {}", settings_.dead_queue(), reason.what()));
  }
  co_await broker.confirmed(context);
  back_off_.reset();
}

Task<> Worker::search_and_record(Context context, Job job) {
  const Answer answer = co_await agencies_.search(context, job.topic);
  for (const std::string& failure : answer.failures) say(failure);
  const bool is_new = co_await store_.record(context, job, answer);
  say(fmt::format("{} {} {}", is_new ? "recorded" : "had already recorded", job.id, job.topic));
}
