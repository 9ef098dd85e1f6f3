// A loop on io_uring: it hands the kernel whole operations, and hears when they are done.
// It belongs to the thread that made it.
#pragma once

#include <liburing.h>

#include <coroutine>
#include <optional>
#include <stdexcept>
#include <thread>
#include <unblock/runtime/epoll_poller.hpp>
#include <unblock/runtime/task_frame.hpp>
#include <vector>

// One request to the kernel, which one of liburing's io_uring_prep_ functions fills in.
using Entry = io_uring_sqe*;

struct RingRefused : std::runtime_error {
  using runtime_error::runtime_error;
};

class Operation;

class Ring {
 public:
  Ring();  // Throws RingRefused.
  Ring(const Ring&) = delete;
  ~Ring();

  // Step 6's reactor, which does its sleeping in this ring. So tasks, timers and watches all work.
  Reactor& reactor() { return reactor_; }
  // Takes turns until every request has completed, and the reactor has nothing else to wait for.
  void run() { reactor_.run(); }

  // Queues a request. With no `owner`, nobody hears its result, so it must lend the kernel nothing.
  void post(const auto& prepare, Operation* owner = nullptr) {
    Entry entry = next_entry();
    prepare(entry);
    io_uring_sqe_set_data(entry, owner);  // The kernel copies this to the request's completion.
    expect_completion();
  }

 private:
  class RingPoller;
  struct Completion {
    Operation* owner;
    int result;
  };

  Entry next_entry();
  void expect_completion();
  void submit_and_wait(int timeout_ms);
  std::vector<Poller::Event> wait(int timeout_ms);
  void deliver_completions();

  io_uring queues_{};
  std::size_t in_flight_ = 0;
  std::vector<Completion> completions_;
  unblock::EpollPoller watches_;  // For what the reactor watches, such as a helper thread's pipe.
  bool is_polling_watches_ = false;
  Reactor reactor_;
};

// A request that a task can await. The result is what the system call would have returned, or
// minus its errno. Until then the kernel may use this object, and all that the request points to.
class Operation {
 public:
  Operation(Ring& ring, const auto& prepare) : ring_{ring} { ring.post(prepare, this); }
  Operation(const Operation&) = delete;
  // Ends the program if it has not completed, since the kernel could still write to freed memory.
  // So a task that awaits one may not be given up by destroying it.
  ~Operation();

  // Only asks. It must still be awaited, and gives -ECANCELED or, if this came too late, a result.
  void cancel();

  bool await_ready() const { return result_.has_value(); }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> task,
                     std::source_location line = std::source_location::current()) {
    waiter_ = &task.promise();
    waiter_->wait_for("the kernel to complete a request", line);
  }
  int await_resume() const { return result_.value(); }

 private:
  friend class Ring;

  void complete(int result);

  Ring& ring_;
  unblock::TaskFrame* waiter_ = nullptr;
  std::optional<int> result_;
};
