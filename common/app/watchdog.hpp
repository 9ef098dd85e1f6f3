// A deadline for a program that has no timers: a thread that does nothing but wait for it.
#pragma once

#include <chrono>
#include <cstdlib>
#include <functional>
#include <future>
#include <thread>

namespace app {

class Watchdog {
 public:
  // Unless it is destroyed within `timeout`, calls on_timeout on its own thread, and then ends the
  // process with status 1. The main thread may be anywhere, so no destructor runs.
  Watchdog(std::chrono::duration<double> timeout, const std::function<void()>& on_timeout)
      : thread_{[timeout, on_timeout, cancelled = cancelled_.get_future()] {
          if (cancelled.wait_for(timeout) == std::future_status::ready) return;
          on_timeout();
          std::_Exit(1);
        }} {}

  // Past the deadline the join never returns, which stops a late finish from printing its report.
  ~Watchdog() {
    cancelled_.set_value();
    thread_.join();
  }

 private:
  std::promise<void> cancelled_;
  std::thread thread_;
};

}  // namespace app
