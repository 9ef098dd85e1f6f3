// A model of what a loop has been asked to do, which fails the check at the first broken promise.
// Where right loops may differ, it allows each of them.
#pragma once

#include <deque>
#include <set>

#include "kernel/kernel.hpp"
#include "loop/any_loop.hpp"

namespace unblock_checks {

enum class Kind { watch, timer, future_tick, next_tick };
enum class Fate { waiting, done, cancelled, unwatched, replaced };

// One callback that the loop has been given.
struct Job {
  Kind kind = Kind::watch;
  std::string name;
  int fd = -1;
  Interest interest = Interest::read;
  Clock::duration delay{};
  bool repeats = false;

  int number = 0;
  int turn = 0;  // In which it was added. A watch inherits that of the one that it replaces.
  int last_run_in = -1;       // Which turn.
  Clock::time_point added{};  // Or, for a timer that repeats, set again.
  Clock::time_point ended{};
  Clock::time_point earliest{};  // A timer is due somewhere between these two.
  Clock::time_point latest{};
  bool is_after_stop = false;
  bool is_held = true;  // The loop still has a copy.
  Fate fate = Fate::waiting;
  int calls = 0;
};

class Referee {
 public:
  explicit Referee(const Kernel& kernel) : kernel_{kernel} {}

  // What the check asks of the loop.
  Job& add(Job wanted);
  void unwatch(int fd);
  void cancel(Job& timer);
  void cancel_nothing() { has_cancelled_nothing_ = true; }
  void stop() {
    is_stopped_ = is_running_;
    has_ever_stopped_ = true;
  }
  // Until stage 6, a timer may run in the turn in which it was set.
  void make_new_timers_wait() { new_timers_wait_ = true; }
  void note_call_from_destructor() { has_destructor_called_loop_ = true; }

  // What the loop does.
  void before_run();
  void after_run(bool threw);
  void before_poll(std::span<const pollfd> entries, int timeout_ms);
  void after_poll(std::span<const pollfd> entries, int error);
  void before_other_wait(const std::string& name) const;
  void before_call(Job& job);
  void after_call(Job& job, bool threw);
  void on_release(Job& job);

  std::deque<Job>& jobs() { return jobs_; }
  int turns() const { return turn_; }
  const Job* calling() const { return calling_; }
  const Job* anything_left() const;

 private:
  struct Report {
    int events = 0;
    bool is_owed = true;
    bool is_served = false;
  };

  void end(Job& job, Fate fate);
  void arm(Job& timer, Clock::time_point earliest, Clock::time_point latest);
  const Job* nearest_timer() const;
  void note_if_nothing_is_watched();
  bool has_missed_a_poll(const Job& job) const;

  void judge_entries(std::span<const pollfd> entries) const;
  void judge_timeout(int timeout_ms) const;
  void judge_short_timeout(int timeout_ms) const;
  void judge_last_waking();
  void judge_watch(const Job& job);
  void judge_timer(const Job& job) const;
  void judge_future_tick(const Job& job) const;
  const char* why_lost(const Job& job) const;
  [[noreturn]] void fail_unfinished(const std::string& what, const char* rule) const;
  // `event` is what came too soon, as in "The loop called poll again".
  void require_no_exception(const std::string& event) const;
  void require_destroyed_if_run(const std::string& event, Clock::time_point before) const;
  void require_no_next_ticks(const std::string& event) const;
  void require_watches_called(const std::string& event) const;
  void require_timers_fired(const std::string& event) const;
  void require_whole_turn(const std::string& event) const;

  const Kernel& kernel_;
  std::deque<Job> jobs_;
  std::map<int, Job*> watches_;
  std::set<std::pair<Clock::time_point, int>> timers_;  // By `latest`, and then by number.
  std::deque<Job*> future_ticks_;
  std::deque<Job*> next_ticks_;
  std::set<int> ended_but_held_;
  std::multiset<Clock::time_point> cancelled_deadlines_;

  bool is_running_ = false;
  bool is_stopped_ = false;
  bool new_timers_wait_ = false;
  bool has_ever_stopped_ = false;  // These three only choose the advice.
  bool has_cancelled_nothing_ = false;
  bool has_destructor_called_loop_ = false;
  const Job* calling_ = nullptr;
  Job* repeater_ =
      nullptr;          // The last callback to run, next ticks aside, if it is one that repeats.
  std::string thrown_;  // What should be coming out of run().

  int turn_ = 0;                 // A turn begins with each poll.
  bool owes_turn_ = false;       // No exception or signal has cut this one short.
  int error_ = 0;                // Of the last poll.
  bool is_second_look_ = false;  // The last poll did not sleep, and the one before it had failed.
  bool may_wake_early_ = false;  // It may have kept a cancelled deadline, or an unfinished turn.
  Clock::time_point none_watched_at_;  // Then a loop may take a turn without poll.
  int idle_turns_ = 0;
  Clock::time_point slept_at_;
  Clock::time_point woke_at_;
  std::map<int, Report> reports_;
};

}  // namespace unblock_checks
