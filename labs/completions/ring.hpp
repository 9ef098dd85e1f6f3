// An event loop on io_uring: it hands the kernel whole operations, and hears when they are done.
// It belongs to the thread that made it.
#pragma once

#include <liburing.h>

#include <chrono>
#include <coroutine>
#include <optional>
#include <stdexcept>
#include <thread>

// One request to the kernel, which one of liburing's io_uring_prep_ functions fills in.
using Entry = io_uring_sqe*;

struct RingRefused : std::runtime_error {
  using runtime_error::runtime_error;
};

class Ring {
 public:
  Ring();  // Throws RingRefused.
  Ring(const Ring&) = delete;
  ~Ring() { io_uring_queue_exit(&queues_); }

  // Queues a request whose result nobody wants. It must lend the kernel no memory.
  void post(const auto& prepare) {
    make_room(1);
    add(prepare, nullptr);
  }

  // Takes turns until every request has completed.
  void run();

 private:
  friend class Operation;

  // The kernel copies `owner` from the request to its completion, which tells us whose that is.
  Entry add(const auto& prepare, void* owner) {
    Entry entry = io_uring_get_sqe(&queues_);
    prepare(entry);
    io_uring_sqe_set_data(entry, owner);
    ++in_flight_;
    return entry;
  }
  void make_room(unsigned entries);
  void submit(unsigned completions_to_wait_for);

  io_uring queues_{};
  std::size_t in_flight_ = 0;
};

// A request that a task can await. The result is what the system call would have returned, or
// minus its errno. Until then the kernel may use this object, and all that the request points to.
class Operation {
 public:
  using Moment = std::chrono::steady_clock::time_point;

  // Queues it. If it has not completed by the deadline, the kernel cancels it.
  Operation(Ring& ring, const auto& prepare, std::optional<Moment> deadline = {}) : ring_{ring} {
    ring.make_room(2);  // A request and its deadline must go in one batch.
    Entry entry = ring.add(prepare, this);
    if (deadline) link_deadline(entry, *deadline);
  }
  Operation(const Operation&) = delete;
  // Ends the program if it has not completed, since the kernel could still write to freed memory.
  // So a task that awaits one may not be given up by destroying it.
  ~Operation();

  // Only asks. It must still be awaited, and gives -ECANCELED or, if this came too late, a result.
  void cancel();

  bool await_ready() const { return result_.has_value(); }
  void await_suspend(std::coroutine_handle<> task) { waiter_ = task; }
  int await_resume() const { return result_.value(); }

 private:
  friend class Ring;

  void link_deadline(Entry entry, Moment deadline);
  void complete(int result);

  Ring& ring_;
  __kernel_timespec deadline_{};
  std::coroutine_handle<> waiter_;
  std::optional<int> result_;
};

// A length of time, as the ring's timers take it.
__kernel_timespec to_timespec(std::chrono::nanoseconds time);
