// What step 6's files and a runtime find, in place of our reactor, to be built on a learner's.
#pragma once

// An answer may rely on these, as it may in the loop exercise.
#include <algorithm>
#include <map>
#include <optional>
#include <queue>
#include <string>
#include <vector>

#include "any_loop.hpp"

namespace unblock_checks {

using TimerId = std::any;

// Passes each call on to the answer, and tells the trace.
class Reactor {
 public:
  Reactor() : Reactor{make_loop()} {}
  explicit Reactor(std::unique_ptr<AnyLoop> loop) : loop_{std::move(loop)} {}

  void watch(int fd, Interest interest, Callback callback);
  void unwatch(int fd);
  TimerId after(Clock::duration delay, Callback callback);
  TimerId every(Clock::duration interval, Callback callback);
  void cancel(const TimerId& id) { loop_->cancel(id); }
  void future_tick(Callback callback);
  void next_tick(Callback callback);
  void run() { loop_->run(); }
  void stop() { loop_->stop(); }

 private:
  std::unique_ptr<AnyLoop> loop_;
};

}  // namespace unblock_checks

using unblock_checks::Callback;
using unblock_checks::Clock;
using unblock_checks::Interest;
using unblock_checks::Reactor;
using unblock_checks::TimerId;
