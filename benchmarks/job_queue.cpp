// How the queue's throughput grows with its workers.
#include <fmt/format.h>

#include "harness/harness.hpp"
#include "job_queue/rig.hpp"

constexpr int jobs = 60;

static bench::Sample measure(std::size_t workers) {
  ThrowawayQueue queue;
  const std::string database = fresh_database();
  while (queue.workers.size() < workers) queue.start_worker({"--history", database, "--slow=0.1"});
  queue.wait_for("waiting for jobs", workers);
  const bench::Seconds time = bench::time_of([&] {
    queue.submit(jobs);
    queue.wait_for(": recorded", jobs);
  });
  bench::require(sql_value(database, "SELECT count(*) FROM articles") == std::to_string(24 * jobs),
                 "some searches are not whole");
  return {time, {{"per_second", jobs / time.count()}}};
}

int main(int argc, char** argv) {
  for (const std::size_t workers : {1, 2, 4}) {
    bench::add(fmt::format("searches/workers_{}", workers), [=] { return measure(workers); });
  }
  return bench::run(
      argc, argv,
      {.name = "job_queue",
       .description = "60 searches, whose slowest agency takes 32 ms, into PostgreSQL.",
       .columns = {{"per_second", "a second", 1}},
       .baseline = {"workers_1"},
       .rounds = 5});
}
