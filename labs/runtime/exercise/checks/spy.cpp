// Each callback is passed on inside one of the spy's own.
#include "spy.hpp"

#include <algorithm>

#include "exercise/check.hpp"

namespace unblock_checks {

void Spy::expect_its_own_thread() const {
  if (std::this_thread::get_id() == thread_) return;
  check::fail_and_say_where(
      "Another thread has called the loop, perhaps through a Condition. Neither is thread-safe.\n"
      "Have that thread write to a pipe which the loop watches.");
}

void Spy::watch(int fd, Interest interest, Callback callback) {
  expect_its_own_thread();
  const int number = watches_[fd] = ++last_number_;
  loop_->watch(fd, interest, [this, fd, number, callback = std::move(callback)] {
    call(callback, [&] { return watches_.contains(fd) && watches_[fd] == number; });
  });
}

void Spy::unwatch(int fd) {
  expect_its_own_thread();
  if (watches_.erase(fd) > 0 && Kernel::owner_of(fd) != nullptr) {
    const std::vector<int> open = kernel_.open_sockets();
    expect(std::count(open.begin(), open.end(), fd) > 0,
           "It closed descriptor " + std::to_string(fd) +
               " and then unwatched it. Unwatch first: a loop on epoll has\n"
               "to tell the kernel, and cannot once the descriptor has gone.");
  }
  loop_->unwatch(fd);
}

std::any Spy::after(Clock::duration delay, Callback callback) {
  expect_its_own_thread();
  const int number = ++last_number_;
  timers_[number] = delay;
  return Timer{number, loop_->after(delay, [this, number, callback = std::move(callback)] {
                 call(callback, [&] { return timers_.erase(number) > 0; });
               })};
}

std::any Spy::every(Clock::duration interval, Callback callback) {
  expect_its_own_thread();
  const int number = ++last_number_;
  timers_[number] = interval;
  return Timer{number, loop_->every(interval, [this, number, callback = std::move(callback)] {
                 call(callback, [&] { return timers_.contains(number); });
               })};
}

void Spy::cancel(const std::any& id) {
  const auto* const timer = std::any_cast<Timer>(&id);
  if (timer == nullptr) return;
  timers_.erase(timer->number);
  loop_->cancel(timer->id);
}

void Spy::future_tick(Callback callback) {
  expect_its_own_thread();
  loop_->future_tick(
      [this, callback = std::move(callback)] { call(callback, [] { return true; }); });
}

void Spy::next_tick(Callback callback) {
  expect_its_own_thread();
  loop_->next_tick([this, callback = std::move(callback)] { call(callback, [] { return true; }); });
}

void Spy::run_for(Clock::duration time) {
  bool is_up = false;
  loop_->after(time, [&] {
    is_up = true;
    loop_->stop();
  });
  while (!is_up) loop_->run();
}

void Spy::interrupt_at(int point, Callback action) {
  points_to_go_ = point;
  interruption_ = std::move(action);
  reach_point();
}

void Spy::reach_point() {
  if (interruption_ && points_to_go_-- == 0) std::exchange(interruption_, nullptr)();
}

// An interruption may take back the very callback that was about to run.
void Spy::call(const Callback& callback, const std::function<bool()>& is_still_wanted) {
  kernel_.spend(std::chrono::microseconds{1});  // A loop that only has ticks need not poll.
  reach_point();
  if (!is_still_wanted()) return;
  ++callbacks_;
  callback();
  reach_point();
}

}  // namespace unblock_checks
