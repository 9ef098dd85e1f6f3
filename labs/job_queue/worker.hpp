// Takes searches from the queue, one at a time, and records them.
#pragma once

#include "broker.hpp"
#include "shared/back_off.hpp"
#include "store.hpp"

class Worker {
 public:
  Worker(Reactor& reactor, const BrokerSettings& settings, Agencies& agencies, Store& store)
      : reactor_{reactor}, settings_{settings}, agencies_{agencies}, store_{store} {}

  // Until stop(), or until `max_age` after it could first take a job. A server that fails at the
  // start is probably misnamed, so that is thrown, unless these settings are known to have worked.
  // After that, it tries again for ever.
  Task<> run(bool has_worked, std::optional<Clock::duration> max_age);
  // Finishes the job in hand first.
  void stop();

 private:
  Task<AmqpConnection> connect();
  Task<> take_jobs(Broker& broker);
  Task<> deal_with(Broker& broker, const Delivery& delivery);
  Task<> search_and_record(Job job);
  Task<> pause(std::string trouble);

  Reactor& reactor_;
  const BrokerSettings& settings_;
  Agencies& agencies_;
  Store& store_;
  ThreadPool helper_{reactor_, 1, 1};
  Condition changed_;
  BackOff back_off_{std::chrono::seconds{5}};
  bool is_stopping_ = false;
};
