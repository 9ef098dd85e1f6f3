// A descriptor's one watch in the loop, and the reader and the writer who share it.
#pragma once

#include "condition.hpp"
#include "net/error.hpp"

namespace unblock {

// It does not own the descriptor, so it suits one that a library owns, such as a database's.
// Destroy or close it before the descriptor is closed.
class Readiness final : Runnable {
 public:
  Readiness(Reactor& reactor, int fd) : reactor_{reactor}, fd_{fd} {}
  ~Readiness() { close(); }

  // Either may end too soon, so try the call, and be ready to wait again.
  Condition::Wait readable(Context context) {
    check(reader_, "reader");
    context.throw_if_stopped();
    watch_for(true, writer_.has_waiters());
    return reader_.wait(context);
  }
  Condition::Wait writable(Context context) {
    check(writer_, "writer");
    context.throw_if_stopped();
    watch_for(reader_.has_waiters(), true);
    return writer_.wait(context);
  }

  // For a call that is tried before any wait. They refuse a second task, and spend from the budget.
  Condition::Wait turn_to_read(Context context) {
    check(reader_, "reader");
    return reader_.wait_unless(context, true);
  }
  Condition::Wait turn_to_write(Context context) {
    check(writer_, "writer");
    return writer_.wait_unless(context, true);
  }
  // Keeps the reader's place, but pays the descriptor no attention until end_pause().
  Condition::Wait pause_reading(Context context) { return paused_.wait(context); }
  void end_pause() { paused_.notify_one(); }

  // Tasks that are waiting throw a net::Error.
  void close() {
    for (Condition* waiters : {&reader_, &writer_, &paused_}) {
      if (waiters->is_in_use()) waiters->fail_all(std::make_exception_ptr(closed()));
    }
    watch_for(false, false);
    fd_ = -1;
  }

 private:
  static net::Error closed() { return {net::ErrorKind::connection, "the socket has been closed"}; }

  void check(const Condition& waiters, const char* role) const {
    if (fd_ < 0) throw closed();
    if (waiters.is_in_use() || (&waiters == &reader_ && paused_.is_in_use())) {
      throw std::logic_error{"descriptor " + std::to_string(fd_) + " already has a " + role};
    }
  }

  // This runs after a woken task has. Most have waited again by then, and the watch can stay, which
  // under epoll saves two system calls. One that nobody waits for would spin, or hide a deadlock.
  void run() override { watch_for(reader_.has_waiters(), writer_.has_waiters()); }

  void watch_for(bool reads, bool writes) {
    std::optional<Interest> interest;
    if (reads) interest = Interest::read;
    if (writes) interest = reads ? Interest::read_or_write : Interest::write;
    if (interest == interest_) return;
    if (interest) {
      // The loop does not say what the descriptor is ready for, so whoever waits gets to try.
      reactor_.watch(fd_, *interest, [this] {
        reader_.notify_one();
        writer_.notify_one();
      });
    } else {
      reactor_.unwatch(fd_);
    }
    interest_ = interest;
  }

  Reactor& reactor_;
  int fd_;
  std::optional<Interest> interest_;
  Condition reader_{"a descriptor to be readable", this};
  Condition writer_{"a descriptor to be writable", this};
  Condition paused_{"a descriptor to be free"};
};

}  // namespace unblock
