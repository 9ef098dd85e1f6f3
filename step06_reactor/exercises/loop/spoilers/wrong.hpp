// The solution, with a switch for each of many mistakes, and the words that must answer it.
// Stage 1.
// - calls_at_once: inside the call that the check made
// - last_in_first_out: which was queued first
// - recursive_run: deeper in the stack
// - keeps_ticks: once each in order.*which has run
// - next_ticks_once_a_turn: while the next tick N2 was waiting
// - next_ticks_not_at_the_start: while the next tick N1 was waiting
// Stage 2.
// - ticks_drained: starves the rest.*reactphp
// - ticks_counted_late: ran with no poll since it was queued
// - drains_once_nothing_is_watched: polls once a tick has watched
// - never_sleeps: it is spinning
// - sleeps_for_a_day: until a descriptor is readable.*the timeout is -1
// - looks_before_it_sleeps: until a descriptor is readable.*it is spinning
// - waits_in_select: The loop waits in select
// - at_most_1024: any number of descriptors.*poll was not given it
// - sleeps_with_ticks_queued: the loop must not sleep
// - always_asks_to_write: should be POLLIN, not POLLIN.POLLOUT
// - keeps_the_old_interest: should be POLLIN, not POLLOUT
// - watch_lasts_once: 5 is watched, but poll was not given it
// - first_ready_only: poll had reported
// Stage 3.
// - ticks_before_timers: was due when poll returned
// - rounds_down: Round it up
// - rounds_down_to_one: rounds the wait up.*wake for nothing
// - fortified_and_rounds_down: Round it up
// - system_clock: never called Clock::now.*muduo/issues/168
// - counts_from_when_it_was_made: from when it is asked for.*libuv/issues/1068
// - counts_from_the_last_run: from when it is asked for.*second is not due
// - overdue_after_a_tick: when a timer is overdue.*means for ever
// - fires_within_a_millisecond: ms early
// - clock_before_poll: Read the clock after poll
// - clock_once_a_turn: read the clock again.*libuv/issues/2901
// - negative_timeout: Any negative timeout means for ever
// - timeout_overflows: do not fit an int
// - ties_reversed: the first set is the first to run
// - sleep_for: slept in sleep_for.*Sleep in poll
// - busy_waits: read the clock 100,000 times
// - new_timer_holds_up_the_rest: though a nearer one is set.*must not hold them up
// - pops_after_the_call: though a nearer one is set.*a second time
// Stage 4.
// - deadline_overflows: Clamp what goes into it
// - ids_used_again: an old id that has been used again
// - first_id_is_zero: first is still waiting.*given TimerId
// - repeat_has_a_new_id: still had beat, which was cancelled
// - makes_up_repeats: does not make up.*beat
// - keeps_cancelled_callbacks: it may own a socket
// - cancel_drops_next_ticks: repeats at random.*Cut down to . of its 30.*next tick
// Stage 5.
// - watch_freed_while_running: writer was destroyed while it was running
// - timer_freed_while_running: destroyed while it was running.*defold
// - watches_copied_first: after it was unwatched
// - old_event: only has the same.*libuv/pull/968
// - replaced_counts_as_new: only replaces another is not new
// - due_timers_listed_first: after it was cancelled.*muduo
// - replacing_forgets_newness: keeps old news.*only has the same
// - unwatch_forgets_the_news: loses no other callback.*has not run
// Stage 6.
// - clock_read_for_each_timer: starve the descriptors.*libuv/issues/4245
// - negative_delay_unclamped: starve the descriptors
// - deaf_to_hang_ups: Hang-ups and errors come unasked
// - signal_is_an_error: EINTR is no failure
// - wait_restarts: work out afresh.*capnproto
// - ignores_errors: poll failed, and not with EINTR
// - throws_another_type: not a std::system_error
// - swallows_exceptions: should have come.out of run
// - slices_exceptions: not what the callback threw
// - takes_a_throw_for_a_signal: should have come.out of run
// - ticks_swapped_out: good tick
// - stops_at_once: lets the turn finish
// - stop_sticks: must be forgotten
// - stop_ignored: run.. should have returned instead
// - stop_outlives_a_throw: forgets a stop.*must be forgotten
// Stage 7.
// - replaces_in_place: lets captures call.*had been freed.*re-entered
// - erases_in_place: lets captures call.*re-entered
#pragma once

#include <poll.h>
#include <sys/select.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "exercise/bug.hpp"
#include "task.hpp"

#ifdef __GLIBC__
// What _FORTIFY_SOURCE makes of a poll() of an array.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-redundant-declaration)
extern "C" int __poll_chk(pollfd*, nfds_t, int, std::size_t);
#endif

using TimerId = std::int64_t;

class Reactor {
 public:
  void future_tick(Callback callback) {
    if (bug("calls_at_once")) return callback();
    future_ticks_.insert(bug("last_in_first_out") ? future_ticks_.begin() : future_ticks_.end(),
                         std::move(callback));
  }
  void next_tick(Callback callback) { next_ticks_.push_back(std::move(callback)); }

  void watch(int fd, Interest interest, Callback callback) {
    Watch& watch = watches_[fd];
    if (!watch.callback || bug("replaced_counts_as_new")) watch.made_in_turn = turn_;
    if (watch.callback && bug("replacing_forgets_newness")) watch.made_in_turn = 0;
    if (!watch.callback || !bug("keeps_the_old_interest")) watch.interest = interest;
    Shared replaced = std::exchange(watch.callback, share(std::move(callback)));
    if (!bug("replaces_in_place")) return;
    replaced.reset();
    watch.interest = interest;
  }
  void unwatch(int fd) {
    // libstdc++'s erase(fd) does just this to the last entry.
    if (bug("erases_in_place") && watches_.size() == 1 && watches_.contains(fd))
      return watches_.clear();
    const auto removed = watches_.extract(fd);
    if (!removed && bug("unwatch_forgets_the_news")) ready_.clear();
  }

  TimerId after(Clock::duration delay, Callback callback) {
    const bool is_stale = turn_ == 0 ? bug("counts_from_when_it_was_made")
                                     : !is_running_ && bug("counts_from_the_last_run");
    return set(new_id(), {share(std::move(callback)), delay, false}, is_stale ? now_ : now());
  }
  TimerId every(Clock::duration interval, Callback callback) {
    return set(new_id(), {share(std::move(callback)), interval, true}, now());
  }
  void cancel(TimerId id) {
    const auto known = deadlines_.extract(id);
    if (bug("cancel_drops_next_ticks")) next_ticks_.clear();
    if (!known) return;
    const auto removed = timers_.extract({known.mapped(), id});
    if (bug("keeps_cancelled_callbacks")) kept_.push_back(removed.mapped().callback);
  }

  void run() {
    if (!bug("stop_sticks") && !(is_running_ && bug("stop_outlives_a_throw"))) is_stopped_ = false;
    is_running_ = true;
    if (!bug("next_ticks_not_at_the_start")) drain_next_ticks();
    keep_turning();
    is_running_ = false;
  }
  void stop() { is_stopped_ = !bug("stop_ignored"); }

 private:
  using Shared = std::shared_ptr<Callback>;
  using Ms = std::chrono::milliseconds;
  struct Watch {
    Interest interest = Interest::read;
    Shared callback;
    std::uint64_t made_in_turn = 0;
  };
  struct Timer {
    Shared callback;
    Clock::duration delay;
    bool repeats;
    std::uint64_t set_in_turn = 0;
  };

  static Clock::time_point now() {
    if (!bug("system_clock")) return Clock::now();
    return Clock::time_point{std::chrono::system_clock::now().time_since_epoch()};
  }

  static Shared share(Callback callback) { return std::make_shared<Callback>(std::move(callback)); }

  Callback take_first(std::deque<Callback>& queue) {
    if (bug("keeps_ticks")) kept_.push_back(share(queue.front()));
    Callback callback = std::move(queue.front());
    queue.pop_front();
    return callback;
  }

  TimerId new_id() {
    if (bug("ids_used_again")) return deadlines_.empty() ? 1 : deadlines_.rbegin()->first + 1;
    if (bug("first_id_is_zero")) return last_id_++;
    return bug("ties_reversed") ? --last_id_ : ++last_id_;
  }

  void keep_turning() {
    while (!is_stopped_ && !(future_ticks_.empty() && watches_.empty() && timers_.empty())) {
      take_turn();
      if (bug("recursive_run")) return keep_turning();
    }
  }

  void take_turn() {
    ++turn_;
    if (bug("drains_once_nothing_is_watched") && watches_.empty() && timers_.empty()) {
      while (!future_ticks_.empty()) call(take_first(future_ticks_));
      return;
    }
    std::size_t ticks = future_ticks_.size();
    if (bug("clock_before_poll")) now_ = now();
    ready_ = wait();
    if (!bug("clock_before_poll")) now_ = now();
    const auto before = bug("watches_copied_first") ? watches_ : std::map<int, Watch>{};
    for (std::size_t i = 0; i < ready_.size(); ++i) {  // NOLINT(modernize-loop-convert)
      const int fd = ready_[i];
      before.empty() ? call_watch(fd) : call(*before.at(fd).callback);
      if (bug("first_ready_only")) break;
    }
    if (bug("stops_at_once") && is_stopped_) return;
    if (bug("ticks_counted_late")) ticks = future_ticks_.size();
    if (bug("ticks_before_timers")) run_ticks(std::exchange(ticks, 0));
    fire_timers();
    has_run_ticks_ = ticks > 0;
    run_ticks(ticks);
    drain_next_ticks();
  }

  void run_ticks(std::size_t count) {
    std::deque<Callback> batch;
    for (; bug("ticks_swapped_out") && count > 0; --count)
      batch.push_back(take_first(future_ticks_));
    for (const Callback& tick : batch) call(tick);
    for (; count > 0; --count) call(take_first(future_ticks_));
    while (bug("ticks_drained") && !future_ticks_.empty()) call(take_first(future_ticks_));
  }

  std::vector<int> wait() {
    std::vector<pollfd> entries;
    for (const auto& [fd, watch] : watches_) {
      entries.push_back({.fd = fd, .events = 0, .revents = 0});
      if (watch.interest != Interest::write) entries.back().events |= POLLIN;
      if (watch.interest != Interest::read || bug("always_asks_to_write")) {
        entries.back().events |= POLLOUT;
      }
    }
    const int timeout = timeout_ms();
    if (entries.empty() && bug("sleep_for")) std::this_thread::sleep_for(Ms{timeout});
    while (entries.empty() && bug("busy_waits") && timeout_ms() > 0) continue;
    if (bug("at_most_1024") && entries.size() > 1024) entries.resize(1024);
    if (bug("looks_before_it_sleeps") && timeout != 0) poll(entries, 0);
    timeval no_time{};
    if (bug("waits_in_select")) ::select(0, nullptr, nullptr, nullptr, &no_time);
    while (poll(entries, timeout) < 0) {
      if (errno == EAGAIN) continue;  // No mistake: the solution throws, and this tries again.
      if (errno == EINTR && bug("wait_restarts")) continue;
      if ((errno == EINTR && !bug("signal_is_an_error")) || bug("ignores_errors")) return {};
      if (bug("throws_another_type")) throw std::runtime_error{"poll"};
      throw std::system_error{errno, std::generic_category(), "poll"};
    }
    std::vector<int> ready;
    for (const pollfd& entry : entries) {
      const int heeded = bug("deaf_to_hang_ups") ? POLLIN | POLLOUT : ~0;
      if ((entry.revents & heeded) != 0) ready.push_back(entry.fd);
    }
    return ready;
  }

  static int poll(std::vector<pollfd>& entries, int timeout) {
#ifdef __GLIBC__
    if (bug("fortified_and_rounds_down")) {
      return ::__poll_chk(entries.data(), entries.size(), timeout, entries.size() * sizeof(pollfd));
    }
#endif
    return ::poll(entries.data(), entries.size(), timeout);
  }

  int timeout_ms() const {
    if (bug("never_sleeps")) return 0;
    if (!future_ticks_.empty() && (watches_.empty() || !bug("sleeps_with_ticks_queued"))) return 0;
    if (timers_.empty()) return bug("sleeps_for_a_day") ? 86'400'000 : -1;
    const auto left = nearest_deadline() - (bug("clock_once_a_turn") ? now_ : now());
    auto ms = std::chrono::ceil<Ms>(left);
    if (bug("rounds_down") || bug("fortified_and_rounds_down")) ms = std::chrono::floor<Ms>(left);
    if (bug("rounds_down_to_one") && ms > Ms{1}) ms = std::chrono::floor<Ms>(left + Ms{1} / 20.0);
    const bool may_be_negative =
        bug("negative_timeout") || (bug("overdue_after_a_tick") && has_run_ticks_);
    return static_cast<int>(std::clamp<std::int64_t>(
        ms.count(), may_be_negative ? INT_MIN : 0, bug("timeout_overflows") ? INT64_MAX : INT_MAX));
  }

  Clock::time_point nearest_deadline() const { return timers_.begin()->first.first; }

  TimerId set(TimerId id, Timer timer, Clock::time_point from) {
    using Time = Clock::duration;
    const bool is_unclamped = bug("negative_delay_unclamped") ||
                              bug("new_timer_holds_up_the_rest") || bug("pops_after_the_call");
    const Time shortest = is_unclamped ? Time::min() : Time{1};
    timer.set_in_turn = turn_;
    const Time longest = bug("deadline_overflows") ? Time::max() : std::chrono::years{100};
    deadlines_[id] = from + std::clamp(timer.delay, shortest, longest);
    timers_[{deadlines_[id], id}] = std::move(timer);
    return id;
  }

  void fire_timers() {
    const Ms slack{bug("fires_within_a_millisecond") ? 1 : 0};
    std::vector<Shared> due;
    while (!timers_.empty() &&
           nearest_deadline() <= (bug("clock_read_for_each_timer") ? now() : now_) + slack) {
      if (bug("new_timer_holds_up_the_rest") && timers_.begin()->second.set_in_turn == turn_) break;
      if (bug("pops_after_the_call")) {
        call(Callback{*timers_.begin()->second.callback});
        timers_.erase(timers_.begin());
        continue;
      }
      auto node = timers_.extract(timers_.begin());
      const auto [deadline, id] = node.key();
      Timer& timer = node.mapped();
      deadlines_.erase(id);
      if (timer.repeats) {
        set(bug("repeat_has_a_new_id") ? new_id() : id, timer,
            bug("makes_up_repeats") ? deadline : now());
      }
      const Callback& callback = *timer.callback;
      if (timer.repeats && bug("timer_freed_while_running")) timer.callback.reset();
      bug("due_timers_listed_first") ? due.push_back(timer.callback) : call(callback);
    }
    for (const Shared& callback : due) call(*callback);
  }

  void call_watch(int fd) {
    const auto found = watches_.find(fd);
    if (found == watches_.end()) return;
    if (found->second.made_in_turn == turn_ && !bug("old_event")) return;
    if (bug("watch_freed_while_running")) return call(*found->second.callback);
    const Shared callback = found->second.callback;
    call(*callback);
    if (bug("watch_lasts_once")) unwatch(fd);
  }

  void call(const Callback& callback) {
    try {
      callback();
    } catch (const std::system_error& error) {
      if (bug("slices_exceptions")) throw std::runtime_error{error};
      const bool is_signal = error.code().value() == EINTR && bug("takes_a_throw_for_a_signal");
      if (!is_signal && !bug("swallows_exceptions")) throw;
    } catch (...) {
      if (!bug("swallows_exceptions")) throw;
    }
    if (!bug("next_ticks_once_a_turn")) drain_next_ticks();
  }

  void drain_next_ticks() {
    while (!next_ticks_.empty()) take_first(next_ticks_)();
  }

  std::deque<Callback> future_ticks_;
  std::deque<Callback> next_ticks_;
  std::map<int, Watch> watches_;
  std::map<std::pair<Clock::time_point, TimerId>, Timer> timers_;
  std::map<TimerId, Clock::time_point> deadlines_;
  std::vector<Shared> kept_;
  std::vector<int> ready_;
  Clock::time_point now_ = now();
  TimerId last_id_ = 0;
  std::uint64_t turn_ = 0;
  bool is_stopped_ = false;
  bool is_running_ = false;
  bool has_run_ticks_ = false;
};
