// A loop in each of several threads, which share a cache, as in memcached.
#include <thread>

#include "loop_server.hpp"
#include "models.hpp"

void serve_reactor_threads(const Service& service) {
  Cache cache;
  std::deque<LoopServer> loops;
  while (loops.size() < service.workers) loops.emplace_back(service, LoopExtras{.cache = &cache});
  std::vector<std::thread> threads;
  threads.reserve(loops.size());
  for (LoopServer& loop : loops) threads.emplace_back([&loop] { loop.run(); });
  for (std::thread& thread : threads) thread.join();
}
