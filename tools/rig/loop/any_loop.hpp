// A loop with its type hidden, as the checks, the aggregator and a runtime see it. So they are
// compiled only once.
#pragma once

#include <any>
#include <chrono>
#include <functional>
#include <memory>

namespace unblock_checks {

using Callback = std::function<void()>;
using Clock = std::chrono::steady_clock;
enum class Interest { read, write, read_or_write };

class AnyLoop {
 public:
  virtual ~AnyLoop() = default;

  virtual void watch(int fd, Interest interest, Callback callback) = 0;
  virtual void unwatch(int fd) = 0;
  // An empty `any` stands for TimerId{}.
  virtual std::any after(Clock::duration delay, Callback callback) = 0;
  virtual std::any every(Clock::duration interval, Callback callback) = 0;
  virtual void cancel(const std::any& id) = 0;
  virtual void future_tick(Callback callback) = 0;
  virtual void next_tick(Callback callback) = 0;
  virtual void run() = 0;
  virtual void stop() = 0;
};

// adapt_loop.hpp defines it. It is the only name of a learner's loop that link_apart.sh leaves.
std::unique_ptr<AnyLoop> make_loop();
// Ends the check, or the program, since the answer has no such member.
[[noreturn]] void lacks(const char* member);

}  // namespace unblock_checks
