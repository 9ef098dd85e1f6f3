// What a check is written in: it asks things of the answer, on the pretend kernel, and tells the
// story as it goes. The referee judges every move, so most checks only have to set the scene.
#pragma once

#include <system_error>

#include "checks/referee.hpp"
#include "loop/any_loop.hpp"

namespace unblock_checks {

class Scene {
 public:
  // What a callback throws: something that a loop could take for a failure of its own poll, or
  // something that is no std::exception.
  struct Trouble : std::system_error {
    Trouble() : std::system_error{std::make_error_code(std::errc::interrupted)} {}
  };
  struct OddTrouble {};

  explicit Scene(bool tells = true);
  ~Scene();

  // Each callback has a name, for the story, and may do something.
  Job& watch(int fd, Interest interest, const std::string& name, const Callback& action = {});
  void unwatch(int fd);
  Job& after(Clock::duration delay, const std::string& name, const Callback& action = {});
  Job& every(Clock::duration interval, const std::string& name, const Callback& action = {});
  void cancel(Job& timer);
  void cancel_nothing();
  Job& future_tick(const std::string& name, const Callback& action = {});
  Job& next_tick(const std::string& name, const Callback& action = {});
  void stop();
  void run();
  // Runs it again after each stop or exception, until nothing is left.
  void run_to_the_end();

  // Unwatches and cancels all that is left; `later` does that from a future tick.
  void tidy();
  void tidy_later();
  // Watches `fd` until its callback has run that many times.
  void serve_times(int fd, Interest interest, const std::string& name, int times);
  // Nothing ever happens to it. But while it is watched, every turn must show itself by a poll.
  void watch_a_quiet_descriptor() { watch(9, Interest::read, "quiet"); }
  // What the job's captures do as they are destroyed.
  void on_release(const Job& job, const Callback& action) { on_release_[job.number] = action; }
  // From now on, callbacks are small enough to be kept inside a std::function, and move with it.
  void use_small_callbacks() { is_small_ = true; }

  // What the world does.
  void becomes(int fd, int events, Clock::duration delay = {});
  void drain(int fd);
  void reopen(int fd);
  void work(Clock::duration time);
  [[noreturn]] void throw_trouble(bool is_odd = false);
  Kernel& kernel() { return kernel_; }
  Referee& referee() { return referee_; }

 private:
  struct Probe;

  Callback callback_for(Job& job, const Callback& action);
  Job& set_timer(Job wanted, const Callback& action);
  void call(Job& job);
  int poll(std::span<pollfd> entries, int timeout_ms);
  void tell(const std::string& line) const;

  bool tells_;
  bool is_small_ = false;
  bool has_poll_failed_ = false;
  bool has_thrown_ = false;
  int depth_ = 0;
  int calls_ = 0;
  const char* stack_at_run_ = nullptr;
  const Probe* running_ = nullptr;
  Kernel kernel_{Narration::none};
  Referee referee_{kernel_};
  std::map<int, Callback> actions_;  // These three are by a job's number.
  std::map<int, Callback> on_release_;
  std::map<int, std::any> timer_ids_;
  std::unique_ptr<AnyLoop> loop_ = make_loop();
};

}  // namespace unblock_checks
