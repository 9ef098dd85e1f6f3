// Wrong on purpose: two threads take two locks in opposite orders. Each gives up after a second.
#include <barrier>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <thread>

using namespace std::chrono_literals;

struct Guarded {
  const char* name;
  std::timed_mutex mutex = {};
};

static void use_both(Guarded& first, Guarded& second, std::barrier<>& together) {
  const std::lock_guard held{first.mutex};
  together.arrive_and_wait();  // The unlucky timing, which a real server meets once a month.
  const std::unique_lock wanted{second.mutex, 1s};
  if (!wanted) std::printf("holding the %s, gave up waiting for the %s\n", first.name, second.name);
  together.arrive_and_wait();
}

int main() {
  Guarded cache{"cache"};
  Guarded history{"history"};
  std::barrier together{2};
  std::thread other{[&] { use_both(cache, history, together); }};
  use_both(history, cache, together);
  other.join();
}
