// A way to look on while a reactor works, for a trace or a profiler.
#pragma once

#include "callback.hpp"
#include "poller.hpp"

inline namespace unblock_reactor {

class Observer {
 public:
  virtual ~Observer() = default;

  // The reactor has been given a callback. To learn when that runs, wrap it in another.
  virtual void on_watch(Callback&, int /*fd*/, Interest) {}
  virtual void on_timer(Callback&, Clock::duration /*delay*/, bool /*repeats*/) {}
  virtual void on_future_tick(Callback&) {}
  virtual void on_next_tick(Callback&) {}
  virtual void on_start(Callback& callback, int fd, Interest what) { on_watch(callback, fd, what); }
  virtual void on_stop(int /*fd*/, bool /*reader*/, bool /*writer*/) {}  // From Channel::stop.

  virtual void on_unwatch(int /*fd*/) {}
  virtual void before_wait(int /*timeout_ms*/) {}
  virtual void after_wait() {}
};

}  // namespace unblock_reactor
