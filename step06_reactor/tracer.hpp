// Tells the course's trace what a reactor does, for as long as it lives.
#pragma once

#include "reactor.hpp"
#include "trace/callbacks.hpp"
#include "trace/trace.hpp"

class Tracer final : public Observer {
 public:
  explicit Tracer(Reactor& reactor, const char* sleeps_in = "poll")
      : reactor_{reactor}, sleeps_in_{sleeps_in} {
    reactor.observe(this);
  }
  ~Tracer() override { reactor_.observe(nullptr); }

  void on_watch(Callback& callback, int fd, Interest interest) override {
    trace::watched(callback, fd, interest != Interest::write, interest != Interest::read);
  }
  void on_start(Callback& callback, int fd, Interest interest) override {
    trace::watched(callback, fd, interest != Interest::write, interest != Interest::read, true);
  }
  void on_timer(Callback& callback, Clock::duration delay, bool repeats) override {
    trace::timed(callback, delay, repeats);
  }
  void on_future_tick(Callback& callback) override { trace::queued(callback); }
  void on_next_tick(Callback& callback) override { trace::queued_ahead(callback); }
  void on_unwatch(int fd) override { trace::unwatched(fd); }
  void on_stop(int fd, bool reader, bool writer) override { trace::unwatched(fd, reader, writer); }
  void before_wait(int timeout_ms) override {
    asleep_.emplace(sleeps_in_, timeout_ms, trace::Line{});
  }
  void after_wait() override { asleep_.reset(); }

 private:
  Reactor& reactor_;
  const char* sleeps_in_;
  std::optional<trace::Asleep> asleep_;
};
