// Wrong answers to the exercise "coroutines", each with the complaint that it must get.
// - never_suspends: before any byte
// - runs_the_loop: It ran the reactor
// - waits_to_write: before any byte
// - always_false: after a byte
// - takes_the_byte: with the byte still there
// - leaves_the_timer: timer is still set
// - no_timer: after 5.1 s
// - always_true: after 5.1 s
// - cancels_only_when_resumed: the task is destroyed.*timer is still set
// - never_unwatches: still watched
// - watches_by_itself: shares the socket
#include <sys/socket.h>

#include "exercise/bug.hpp"
#include "task.hpp"

class Readable {
 public:
  Readable(Reactor& reactor, int fd, Clock::duration timeout)
      : reactor_{reactor}, fd_{fd}, timeout_{timeout} {}
  Readable(const Readable&) = delete;
  ~Readable() {
    if (!bug("leaves_the_timer") && !bug("cancels_only_when_resumed")) reactor_.cancel(timer_);
    if (bug("watches_by_itself")) reactor_.unwatch(fd_);
  }

  bool await_ready() const { return bug("never_suspends"); }
  void await_suspend(std::coroutine_handle<> task) {
    const auto on_ready = [this, task] {
      char byte = 0;
      if (bug("takes_the_byte")) ::recv(fd_, &byte, 1, 0);
      has_bytes_ = !bug("always_false");
      task.resume();
    };
    if (bug("never_unwatches")) {
      reactor_.watch(fd_, Interest::read, [this, on_ready] {
        reactor_.watch(fd_, Interest::read, [&reactor = reactor_] { reactor.stop(); });
        on_ready();
      });
    } else if (bug("watches_by_itself")) {
      reactor_.watch(fd_, Interest::read, on_ready);
    } else {
      channel_.emplace(reactor_, fd_)
          .start(bug("waits_to_write") ? Interest::write : Interest::read, on_ready);
    }
    if (!bug("no_timer")) timer_ = reactor_.after(timeout_, [task] { task.resume(); });
    if (bug("runs_the_loop")) reactor_.run();
  }
  bool await_resume() {
    if (bug("cancels_only_when_resumed")) reactor_.cancel(timer_);
    return has_bytes_ || bug("always_true");
  }

 private:
  Reactor& reactor_;
  int fd_;
  std::optional<Channel> channel_;
  Clock::duration timeout_;
  TimerId timer_;
  bool has_bytes_ = false;
};

Task<bool> wait_for_bytes(Reactor& reactor, int fd, Clock::duration timeout) {
  co_return co_await Readable{reactor, fd, timeout};
}
