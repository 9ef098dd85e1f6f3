// Sits between a runtime and its loop. It knows what the runtime has asked for and not taken back,
// and it can interrupt at any *point*: just before a callback, or just after one.
#pragma once

#include <any>
#include <map>
#include <thread>

#include "kernel/kernel.hpp"
#include "reactor.hpp"

namespace unblock_checks {

class Spy final : public AnyLoop {
 public:
  explicit Spy(Kernel& kernel) : kernel_{kernel} {}

  void watch(int fd, Interest interest, Callback callback) override;
  void unwatch(int fd) override;
  std::any after(Clock::duration delay, Callback callback) override;
  std::any every(Clock::duration interval, Callback callback) override;
  void cancel(const std::any& id) override;
  void future_tick(Callback callback) override;
  void next_tick(Callback callback) override;
  void run() override { loop_->run(); }
  void stop() override { loop_->stop(); }

  void run_for(Clock::duration time);
  // The first point is 0, which is now. An empty action takes that back.
  void interrupt_at(int point, Callback action);

  int callbacks() const { return callbacks_; }                              // That have been run.
  const std::map<int, Clock::duration>& timers() const { return timers_; }  // With their delays.
  const std::map<int, int>& watches() const { return watches_; }            // By descriptor.

 private:
  struct Timer {
    int number;
    std::any id;
  };

  void expect_its_own_thread() const;
  void reach_point();
  void call(const Callback& callback, const std::function<bool()>& is_still_wanted);

  Kernel& kernel_;
  std::thread::id thread_ = std::this_thread::get_id();
  std::map<int, Clock::duration> timers_;
  std::map<int, int> watches_;
  int last_number_ = 0;
  int callbacks_ = 0;
  int points_to_go_ = 0;
  Callback interruption_;
  std::unique_ptr<AnyLoop> loop_ = make_loop();
};

}  // namespace unblock_checks
