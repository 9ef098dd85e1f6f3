// A way to look on while a reactor works, for a trace or a profiler.
#pragma once

#include <source_location>

#include "callback.hpp"
#include "poller.hpp"

// A last parameter that nobody passes. It lets an observer see which line has called the reactor.
struct Caller {
  Caller(std::source_location line = std::source_location::current()) { latest = line; }
  static inline thread_local std::source_location latest;
};

class Observer {
 public:
  virtual ~Observer() = default;

  // The reactor has been given a callback. To learn when that runs, wrap it in another.
  virtual void on_watch(Callback&, int /*fd*/, Interest) {}
  virtual void on_timer(Callback&, Clock::duration /*delay*/, bool /*repeats*/) {}
  virtual void on_future_tick(Callback&) {}
  virtual void on_next_tick(Callback&) {}
  virtual void on_start(Callback& callback, int fd, Interest what) { on_watch(callback, fd, what); }
  virtual void on_stop(int /*fd*/, bool /*reader*/, bool /*writer*/) {}  // Both are a channel's.
  virtual void on_unwatch(int /*fd*/) {}
  virtual void before_wait(int /*timeout_ms*/) {}
  virtual void after_wait() {}
};
