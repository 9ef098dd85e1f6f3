// The two queues, and the one system call that serves both.
#include "ring.hpp"

#include <poll.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <system_error>

#include "trace/trace.hpp"

// An exception would destroy the tasks, and so free buffers that the kernel may still write to.
[[noreturn]] static void end_program(const std::string& reason) {
  std::fprintf(stderr, "%s\n", reason.c_str());
  std::abort();
}

static void check_entered(int result) {
  if (result >= 0 || result == -EINTR || result == -ETIME) return;
  end_program("io_uring_enter: " + std::generic_category().message(-result));
}

// To the reactor, the ring is one more descriptor, which is readable when there are completions.
class Ring::RingPoller final : public Poller {
 public:
  explicit RingPoller(Ring& ring) : ring_{ring} {}

  void watch(int fd, Interest interest) override {
    if (fd != ring_.queues_.ring_fd) ring_.watches_.watch(fd, interest);
  }
  void unwatch(int fd) override {
    if (fd != ring_.queues_.ring_fd) ring_.watches_.unwatch(fd);
  }
  std::vector<Event> wait(int timeout_ms) override { return ring_.wait(timeout_ms); }

 private:
  Ring& ring_;
};

Ring::Ring() : reactor_{std::make_unique<RingPoller>(*this)} {
  // One thread submits, and the kernel does its share of the work only when that thread asks for
  // completions, instead of interrupting it for each. A bad request does not hold up its batch.
  constexpr unsigned flags =
      IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN | IORING_SETUP_SUBMIT_ALL;
  const int result = io_uring_queue_init(256, &queues_, flags);
  if (result < 0) {
    throw RingRefused{"this system refuses io_uring (" + std::generic_category().message(-result) +
                      "), and the lab needs Linux 6.1 or later with io_uring allowed"};
  }
  trace::name_descriptor(queues_.ring_fd, "the ring");
}

Ring::~Ring() {
  io_uring_submit(&queues_);  // A socket may be waiting to be closed.
  io_uring_queue_exit(&queues_);
}

Entry Ring::next_entry() {
  while (io_uring_sq_space_left(&queues_) == 0) check_entered(io_uring_submit(&queues_));
  return io_uring_get_sqe(&queues_);
}

void Ring::expect_completion() {
  ++in_flight_;
  if (in_flight_ > 1) return;
  reactor_.watch(queues_.ring_fd, Interest::read, [this] { deliver_completions(); });
}

// Hands over all that is queued, and sleeps until something has completed.
void Ring::submit_and_wait(int timeout_ms) {
  __kernel_timespec limit{.tv_sec = timeout_ms / 1000, .tv_nsec = timeout_ms % 1000 * 1'000'000LL};
  io_uring_cqe* first = nullptr;
  check_entered(io_uring_submit_and_wait_timeout(&queues_, &first, 1,
                                                 timeout_ms < 0 ? nullptr : &limit, nullptr));
  // After Ctrl-Z, an answer that came in time must be heard before its deadline is.
  if (io_uring_cq_ready(&queues_) == 0) check_entered(io_uring_get_events(&queues_));
}

std::vector<Poller::Event> Ring::wait(int timeout_ms) {
  if (!is_polling_watches_) {
    Entry entry = next_entry();
    io_uring_prep_poll_add(entry, watches_.fd(), POLLIN);
    io_uring_sqe_set_data(entry, &watches_);
    is_polling_watches_ = true;
  }
  submit_and_wait(timeout_ms);

  std::vector<Poller::Event> events;
  io_uring_cqe* completion = nullptr;
  while (io_uring_peek_cqe(&queues_, &completion) == 0) {
    void* const owner = io_uring_cqe_get_data(completion);
    if (owner == &watches_) {
      events = watches_.wait(0);
      is_polling_watches_ = false;
    } else {
      completions_.push_back({static_cast<Operation*>(owner), completion->res});
    }
    io_uring_cqe_seen(&queues_, completion);
  }
  if (!completions_.empty()) events.push_back({queues_.ring_fd, true, false});
  return events;
}

void Ring::deliver_completions() {
  for (const auto& [owner, result] : completions_) {
    if (owner != nullptr) owner->complete(result);
  }
  in_flight_ -= completions_.size();
  completions_.clear();
  if (in_flight_ == 0) reactor_.unwatch(queues_.ring_fd);
}

Operation::~Operation() {
  if (!result_) end_program("An Operation was destroyed while the kernel still had it.");
}

void Operation::cancel() {
  if (!result_) ring_.post([this](Entry entry) { io_uring_prep_cancel(entry, this, 0); });
}

void Operation::complete(int result) {
  result_ = result;
  if (waiter_ != nullptr) waiter_->wake(ring_.reactor());
}
