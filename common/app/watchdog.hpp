// A deadline for a program that has no timers: a thread that does nothing but wait for it.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <thread>

namespace app {

class Watchdog {
 public:
  // Unless it is destroyed within `timeout`, calls last_words on its own thread, and then ends the
  // process with status 1. The main thread may be anywhere, so no destructor runs.
  Watchdog(std::chrono::duration<double> timeout, std::function<void()> last_words);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  // Never returns if the deadline has already passed.
  ~Watchdog();

 private:
  std::promise<void> called_off_;
  std::thread thread_;
};

}  // namespace app
