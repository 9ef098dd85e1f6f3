// Takes searches from the queue, one at a time, and records them.
#pragma once

#include "broker.hpp"
#include "shared/back_off.hpp"
#include "store.hpp"

class Worker {
 public:
  Worker(const BrokerSettings& settings, Agencies& agencies, Store& store)
      : settings_{settings}, agencies_{agencies}, store_{store} {}

  // Until a stop request, or until `max_age` after it could first take a job. Either way it
  // finishes the job in hand. A server that fails at the start is probably misnamed, so that is
  // thrown, unless these settings are known to have worked. After that, it tries again for ever.
  Task<> run(Context context, bool has_worked, std::optional<Clock::duration> max_age);

 private:
  Task<> take_jobs(Context context, Broker& broker);
  Task<> deal_with(Context context, Broker& broker, const Delivery& delivery);
  Task<> search_and_record(Context context, Job job);

  const BrokerSettings& settings_;
  Agencies& agencies_;
  Store& store_;
  BackOff back_off_{std::chrono::seconds{5}};
};
