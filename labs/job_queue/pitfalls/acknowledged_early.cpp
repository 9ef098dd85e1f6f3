// Wrong on purpose: one of these two workers acknowledges its job before doing it.
#include <iostream>

#include "job_queue/rig.hpp"

static void work_and_fail(const ThrowawayQueue& queue, bool acknowledges_first) try {
  Reactor reactor;
  Broker broker{reactor, open_connection(queue.settings, true)};

  const Delivery job = run_task(reactor, broker.next_delivery({reactor}));
  if (acknowledges_first) broker.acknowledge(job);
  throw std::range_error{"the worker dies in mid-job"};
} catch (const std::range_error&) {
  ::usleep(200'000);  // For the broker to notice.
}

int main() {
  for (const bool acknowledges_first : {false, true}) {
    const ThrowawayQueue queue;
    queue.submit(1);
    work_and_fail(queue, acknowledges_first);
    std::cout << (acknowledges_first ? "acknowledging first: " : "acknowledging last: ")
              << (queue.queued() == 1 ? "the job is back in the queue\n" : "the job is lost\n");
  }
}
