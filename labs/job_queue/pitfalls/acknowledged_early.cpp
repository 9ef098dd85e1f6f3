// Wrong on purpose: one of these two workers acknowledges its job before doing it.
#include <iostream>

#include "job_queue/rig.hpp"

static Task<Delivery> next_job(Context context, Broker& broker, Condition& changed) {
  while (true) {
    if (auto delivery = broker.take_delivery()) co_return std::move(*delivery);
    co_await changed.wait(context);
  }
}

static void work_and_fail(const Trial& trial, bool acknowledges_first) try {
  Reactor reactor{std::make_unique<PollPoller>()};
  Condition changed;
  Broker broker{reactor, open_connection(trial.settings, true), changed};

  const Delivery job = run_task(reactor, next_job({reactor}, broker, changed));
  if (acknowledges_first) broker.acknowledge(job);
  throw std::range_error{"the worker dies in mid-job"};
} catch (const std::range_error&) {
  ::usleep(200'000);  // For the broker to notice.
}

int main() {
  for (const bool acknowledges_first : {false, true}) {
    const Trial trial;
    trial.submit(1);
    work_and_fail(trial, acknowledges_first);
    std::cout << (acknowledges_first ? "acknowledging first: " : "acknowledging last: ")
              << (trial.queued() == 1 ? "the job is back in the queue\n" : "the job is lost\n");
  }
}
