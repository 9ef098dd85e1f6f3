// Wrong on purpose: one lock for the whole program, let go only round a wait.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <functional>
#include <mutex>
#include <thread>

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

static std::mutex big_lock;
static std::atomic<int> inside = 0;
static std::atomic<bool> has_overlapped = false;

static void spend(const std::function<void()>& time) {
  if (++inside == 2) has_overlapped = true;
  time();
  --inside;
}

static void compute() {
  const std::lock_guard lock{big_lock};
  spend([] {
    for (const auto end = Clock::now() + 400ms; Clock::now() < end;) continue;
  });
}

static void wait_for_an_agency() {
  std::unique_lock lock{big_lock};
  lock.unlock();
  spend([] { std::this_thread::sleep_for(400ms); });
  lock.lock();
}

static void run_two(const char* title, void (*job)()) {
  has_overlapped = false;
  const Clock::time_point start = Clock::now();
  std::thread other{job};
  job();
  other.join();
  std::printf("two threads %s for 400 ms: %s, in %d ms\n", title,
              has_overlapped ? "together" : "in turn",
              static_cast<int>((Clock::now() - start) / 1ms));
}

int main() {
  run_two("computing", compute);
  run_two("waiting", wait_for_an_agency);
}
