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

Task<> Worker::run(bool has_worked, std::optional<Clock::duration> max_age) {
  while (!is_stopping_) {
    std::string trouble;
    try {
      co_await store_.open();
      Broker broker{reactor_, co_await connect(), changed_};
      has_worked = true;
      if (const auto age = std::exchange(max_age, {})) reactor_.after(*age, [this] { stop(); });
      say("waiting for jobs");
      co_await take_jobs(broker);
    } catch (const BrokerError& error) {
      trouble = std::string{"the broker: "} + error.what();
    } catch (const history::Error& error) {
      trouble = std::string{"the history: "} + error.what();
    }
    if (!has_worked) throw std::runtime_error{trouble};
    if (!trouble.empty()) co_await pause(trouble);
  }
}

Task<AmqpConnection> Worker::connect() {
  const auto connection = std::make_shared<AmqpConnection>();
  const ThreadPool::Work log_in = [connection, settings = settings_](const auto&) {
    *connection = open_connection(settings, true);
  };
  co_await helper_.run(log_in);
  co_return std::move(*connection);
}

Task<> Worker::take_jobs(Broker& broker) {
  while (!is_stopping_) {
    if (const std::optional<Delivery> delivery = broker.take_delivery()) {
      co_await deal_with(broker, *delivery);
      broker.acknowledge(*delivery);  // Only now, after the commit.
    } else {
      co_await changed_.wait({reactor_});  // For news from the broker, or a call of stop().
    }
  }
}

// Afterwards the job is either recorded, or safe in a queue as a new message.
Task<> Worker::deal_with(Broker& broker, const Delivery& delivery) {
  if (delivery.returns >= most_returns) {
    broker.publish(settings_.queue, delivery.body);
    co_return co_await broker.confirmed();
  }
  try {
    co_await search_and_record(parse_job(delivery.body));
  } catch (const std::invalid_argument& reason) {
    broker.publish(settings_.dead_queue(), delivery.body, reason.what());
    say(fmt::format("a message goes to {}: {}", settings_.dead_queue(), reason.what()));
  }
  co_await broker.confirmed();
  back_off_.reset();
}

Task<> Worker::search_and_record(Job job) {
  const Answer answer = co_await agencies_.search(job.topic);
  for (const std::string& failure : answer.failures) say(failure);
  const bool is_new = co_await store_.record(job, answer);
  say(fmt::format("{} {} {}", is_new ? "recorded" : "had already recorded", job.id, job.topic));
}

Task<> Worker::pause(std::string trouble) {
  const std::chrono::milliseconds delay = back_off_.next();
  say(fmt::format("{}; trying again in {} ms", trouble, delay.count()));
  const TimerId timer = reactor_.after(delay, [this] { changed_.notify_all(); });
  if (!is_stopping_) co_await changed_.wait({reactor_});
  reactor_.cancel(timer);
}

void Worker::stop() {
  is_stopping_ = true;
  changed_.notify_all();
}
