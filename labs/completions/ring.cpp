// The two queues, and the one system call that serves both.
#include "ring.hpp"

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

Ring::Ring() {
  // One thread submits, and the kernel does its share of the work only when that thread asks for
  // completions, instead of interrupting it for each. A bad request does not hold up its batch.
  constexpr unsigned flags =
      IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN | IORING_SETUP_SUBMIT_ALL;
  const int result = io_uring_queue_init(256, &queues_, flags);
  if (result < 0) {
    throw RingRefused{"this system refuses io_uring (" + std::generic_category().message(-result) +
                      "), and the lab needs Linux 6.1 or later with io_uring allowed"};
  }
}

void Ring::run() {
  while (in_flight_ > 0) {
    submit(1);  // Hands over all that is queued, and sleeps until something has completed.
    for (unsigned left = io_uring_cq_ready(&queues_); left > 0; --left) {
      io_uring_cqe* completion = nullptr;
      if (io_uring_peek_cqe(&queues_, &completion) != 0) break;
      auto* operation = static_cast<Operation*>(io_uring_cqe_get_data(completion));
      const int result = completion->res;
      io_uring_cqe_seen(&queues_, completion);
      --in_flight_;
      if (operation != nullptr) operation->complete(result);
    }
  }
}

void Ring::make_room(unsigned entries) {
  while (io_uring_sq_space_left(&queues_) < entries) submit(0);
}

void Ring::submit(unsigned completions_to_wait_for) {
  const trace::Asleep asleep{"io_uring_enter", completions_to_wait_for > 0 ? -1 : 0};
  const int result = io_uring_submit_and_wait(&queues_, completions_to_wait_for);
  if (result < 0 && result != -EINTR) {
    end_program("io_uring_enter: " + std::generic_category().message(-result));
  }
}

Operation::~Operation() {
  if (!result_) end_program("An Operation was destroyed while the kernel still had it.");
}

void Operation::cancel() {
  if (!result_) ring_.post([this](Entry entry) { io_uring_prep_cancel(entry, this, 0); });
}

void Operation::link_deadline(Entry entry, Moment deadline) {
  deadline_ = to_timespec(deadline.time_since_epoch());  // The ring's clock is the steady one.
  const auto timer = [this](Entry next) {
    io_uring_prep_link_timeout(next, &deadline_, IORING_TIMEOUT_ABS);
  };
  entry->flags |= IOSQE_IO_LINK;  // To whichever entry comes next.
  ring_.add(timer, nullptr);
}

void Operation::complete(int result) {
  result_ = result;
  if (waiter_) waiter_.resume();
}

__kernel_timespec to_timespec(std::chrono::nanoseconds time) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
  return {seconds.count(), (time - seconds).count()};
}
