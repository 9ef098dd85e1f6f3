// The thread keeps the lock from the deadline on, which is what stops a late finish from printing.
#include "app/watchdog.hpp"

#include <cstdlib>

namespace app {

Watchdog::Watchdog(std::chrono::duration<double> timeout, std::function<void()> last_words) {
  const auto deadline = std::chrono::steady_clock::now() +
                        std::chrono::ceil<std::chrono::steady_clock::duration>(timeout);
  thread_ = std::thread{[this, deadline, last_words = std::move(last_words)] {
    std::unique_lock lock{mutex_};
    if (changed_.wait_until(lock, deadline, [this] { return is_called_off_; })) return;
    last_words();
    std::_Exit(1);
  }};
}

Watchdog::~Watchdog() {
  {
    const std::lock_guard lock{mutex_};
    is_called_off_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

}  // namespace app
