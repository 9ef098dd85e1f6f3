// Past the deadline the thread never ends, so joining it is what stops a late finish from printing.
#include "app/watchdog.hpp"

#include <cstdlib>

namespace app {

Watchdog::Watchdog(std::chrono::duration<double> timeout, std::function<void()> last_words) {
  thread_ =
      std::thread{[timeout, last_words = std::move(last_words), off = called_off_.get_future()] {
        if (off.wait_for(timeout) == std::future_status::ready) return;
        last_words();
        std::_Exit(1);
      }};
}

Watchdog::~Watchdog() {
  called_off_.set_value();
  thread_.join();
}

}  // namespace app
