// A publish only writes to a socket. A job is safe when the broker says that it is.
#include "submit.hpp"

#include <fmt/format.h>

#include <span>

#include "broker.hpp"
#include "terminal/text.hpp"

// Few enough to fit the socket's buffer, since the library's writes block when that is full.
constexpr std::size_t batch_size = 64;

static Task<> publish_all(Context context, Broker& broker, std::string queue,
                          std::span<const Job> jobs) {
  while (!jobs.empty()) {
    const std::span<const Job> batch = jobs.first(std::min(jobs.size(), batch_size));
    for (const Job& job : batch) broker.publish(queue, message_for(job));
    co_await broker.confirmed(context);
    for (const Job& job : batch) fmt::print("{} {}\n", job.id, terminal::printable(job.topic));
    jobs = jobs.subspan(batch.size());
  }
}

void submit(const BrokerSettings& settings, const std::vector<Job>& jobs) {
  Reactor reactor;
  Broker broker{reactor, open_connection(settings, false)};
  run_task(reactor, publish_all({reactor}, broker, settings.queue, jobs));
}
