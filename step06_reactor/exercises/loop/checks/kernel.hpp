// A pretend kernel and clock. While one exists, poll() and Clock::now() are answered by it.
#pragma once

#include <poll.h>

#include <map>
#include <span>
#include <string>

#include "task.hpp"

namespace mine {

class Kernel {
 public:
  using Poll = std::function<int(std::span<pollfd> entries, int timeout_ms)>;
  using OtherWait = std::function<void(const std::string& name)>;

  // Calls to poll() go to `on_poll`, which passes them on to answer(). The kernel does not pretend
  // to select(), sleep_for() and their like: it only tells `on_other_wait` of them.
  Kernel(Poll on_poll, OtherWait on_other_wait);
  Kernel(const Kernel&) = delete;
  ~Kernel();

  // Time moves only here and in answer(), so an hour costs nothing, and no machine is too slow.
  void spend(Clock::duration time);
  Clock::time_point now() const { return now_; }
  Clock::duration age() const { return now_ - start; }
  bool was_clock_read() const { return was_clock_read_; }

  // After `delay`, the descriptor is in this state (POLLIN and so on), until it is given another.
  void set(int fd, int events, Clock::duration delay = {});
  // A signal comes after `delay`. It ends a sleep, if there is one just then.
  void signal(Clock::duration delay);
  void fail_next_poll(int error) { next_error_ = error; }

  int answer(std::span<pollfd> entries, int timeout_ms);

  // For system_calls.cpp, which stands in for the system. This thread's kernel may be null.
  static Kernel* current();
  void other_wait(const std::string& name) { on_other_wait_(name); }
  int poll(std::span<pollfd> entries, int timeout_ms) { return on_poll_(entries, timeout_ms); }
  Clock::time_point read_clock();

 private:
  static constexpr Clock::time_point start{std::chrono::hours{1000}};
  static constexpr int a_signal = -1;

  int events_of(const pollfd& entry);

  Poll on_poll_;
  OtherWait on_other_wait_;
  Clock::time_point now_ = start;
  std::map<int, int> states_;
  std::multimap<Clock::time_point, std::pair<int, int>> to_come_;  // A descriptor, and its state.
  int next_error_ = 0;
  int readings_ = 0;  // Of the clock, since it last moved.
  bool was_clock_read_ = false;
};

// How often the real poll() has been called by this thread.
int real_polls();

}  // namespace mine
