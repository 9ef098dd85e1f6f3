// What step 6's files and a runtime find, in place of our reactor, to be built on a learner's.
#pragma once

#include "../checks/any_loop.hpp"
#include "../task.hpp"
#include "trace/callbacks.hpp"

namespace mine {

using TimerId = std::any;

// Passes each call on to the answer, and tells the trace.
class Reactor {
 public:
  Reactor() : Reactor{make_loop()} {}
  explicit Reactor(std::unique_ptr<AnyLoop> loop) : loop_{std::move(loop)} {}

  void watch(int fd, Interest interest, Callback callback) {
    trace::watched(callback, fd, interest != Interest::write, interest != Interest::read);
    loop_->watch(fd, interest, std::move(callback));
  }
  void unwatch(int fd) {
    trace::unwatched(fd);
    loop_->unwatch(fd);
  }

  TimerId after(Clock::duration delay, Callback callback) {
    trace::timed(callback, delay, false);
    return loop_->after(delay, std::move(callback));
  }
  TimerId every(Clock::duration interval, Callback callback) {
    trace::timed(callback, interval, true);
    return loop_->every(interval, std::move(callback));
  }
  void cancel(const TimerId& id) { loop_->cancel(id); }

  void future_tick(Callback callback) {
    trace::queued(callback);
    loop_->future_tick(std::move(callback));
  }
  void next_tick(Callback callback) {
    trace::queued_ahead(callback);
    loop_->next_tick(std::move(callback));
  }

  void run() { loop_->run(); }
  void stop() { loop_->stop(); }

 private:
  std::unique_ptr<AnyLoop> loop_;
};

}  // namespace mine

using mine::Reactor;
using mine::TimerId;
