// A thousand searches and four workers, while workers and the broker are killed.
#include <iostream>
#include <thread>

#include "job_queue/rig.hpp"

int main() try {
  ThrowawayQueue queue;
  const std::string database = fresh_database();
  const ThrowawayQueue::Words options{"--history", database, "--slow=0.03"};
  const auto recorded = [&] {
    return std::stoi(sql_value(database, "SELECT count(*) FROM searches"));
  };
  const auto wait_until_recorded = [&](int count) {
    for (int tries = 0; recorded() < count; ++tries) {
      if (tries == 1200) throw std::runtime_error{"the workers have stalled:\n" + queue.log()};
      std::this_thread::sleep_for(std::chrono::milliseconds{100});
    }
  };

  queue.submit(1000);
  std::cout << "The broker has confirmed 1000 searches. Starting four workers." << std::endl;
  for (int i = 0; i < 4; ++i) queue.start_worker(options);
  queue.wait_for("waiting for jobs", 4);

  for (std::size_t kills = 1; kills <= 5; ++kills) {
    queue.wait_for(": recorded", 80 * kills);
    queue.stop_worker(SIGKILL);
    queue.start_worker(options);
    queue.wait_for("waiting for jobs", 4 + kills);
  }
  std::cout << "Killed five workers in mid-job, and replaced them." << std::endl;
  ThrowawayQueue::signal_broker("KILL");
  std::cout << "Killed the broker, with " << recorded() << " recorded. It restarts." << std::endl;
  queue.wait_for("waiting for jobs", 13);
  wait_until_recorded(1000);
  while (queue.queued() > 0) std::this_thread::sleep_for(std::chrono::milliseconds{100});
  while (!queue.workers.empty()) queue.stop_worker(SIGTERM);

  std::cout << rig::count_of("had already", queue.log()) << " deliveries were repeats.\n"
            << sql_value(database, R"(
      SELECT format('The history has %s searches, on %s topics, and %s of them are whole.',
                    count(*), count(DISTINCT topic), count(*) FILTER (WHERE articles = 24))
      FROM (SELECT topic, (SELECT count(*) FROM articles WHERE search_id = id) AS articles
            FROM searches) AS counted)")
            << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
