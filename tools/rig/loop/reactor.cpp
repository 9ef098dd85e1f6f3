// These are not in the header, so that an answer is free to use the name `trace`.
#include "reactor.hpp"

#include "trace/callbacks.hpp"

void Reactor::watch(int fd, Interest interest, Callback callback) {
  trace::watched(callback, fd, interest != Interest::write, interest != Interest::read);
  loop_->watch(fd, interest, std::move(callback));
}

void Reactor::unwatch(int fd) {
  trace::unwatched(fd);
  loop_->unwatch(fd);
}

TimerId Reactor::after(Clock::duration delay, Callback callback) {
  trace::timed(callback, delay, false);
  return loop_->after(delay, std::move(callback));
}

TimerId Reactor::every(Clock::duration interval, Callback callback) {
  trace::timed(callback, interval, true);
  return loop_->every(interval, std::move(callback));
}

void Reactor::future_tick(Callback callback) {
  trace::queued(callback);
  loop_->future_tick(std::move(callback));
}

void Reactor::next_tick(Callback callback) {
  trace::queued_ahead(callback);
  loop_->next_tick(std::move(callback));
}
