// The sizes of the loops' jobs: enough to show a cost that grows with the square, and no more.
#include "yours/worker.hpp"

#include <iostream>

#include "net/descriptor_limit.hpp"

namespace bench {

int work(const std::function<Seconds()>& job) try {
  net::raise_descriptor_limit(1100);
  const Seconds time = job();
  std::cout << "\nseconds: " << time.count() << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

Seconds loop_job(const std::string& name, const Contender& contender) {
  if (name == "idle_sockets") {
    Chain chain{500, 1, 2000};
    return contender.chain(chain);
  }
  if (name == "echo") {
    Chain chain{100, 100, 20'000, Chain::Shape::echo};
    return contender.chain(chain);
  }
  constexpr int count = 20'000;
  const bool cancels = name == "timers_cancel";
  int fired = 0;
  const Seconds time = contender.timers(fired, count, cancels ? far_off : scattered, cancels);
  require(fired == (cancels ? 0 : count), std::to_string(fired) + " timers fired");
  return time;
}

}  // namespace bench
