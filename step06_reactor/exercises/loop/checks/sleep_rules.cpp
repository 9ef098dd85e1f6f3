// The loop's promises about its sleep, and what a learner is told when one is broken.
#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

#include "checks/referee.hpp"
#include "checks/words.hpp"
#include "exercise/trial.hpp"

using namespace std::chrono_literals;
using check::fail;
using std::to_string;

namespace unblock_checks {

void Referee::before_poll(std::span<const pollfd> entries, int timeout_ms) {
  if (calling_ != nullptr || !is_running_) fail("Only run() should call poll, between callbacks.");
  const std::string event = "The loop called poll";
  require_no_exception(event);
  require_whole_turn(event);
  if (is_stopped_) fail(event + " after stop(). run() should have returned instead.");
  if (!ended_but_held_.empty()) {
    const Job& job = jobs_[*ended_but_held_.begin()];
    const std::array fates{"", "has run", "was cancelled", "was unwatched", "was replaced"};
    fail(event + " while it still had " + job.name + ", which " +
         fates.at(static_cast<std::size_t>(job.fate)) +
         ". Find it, and destroy it:\nit may own a socket, which stays open until you do.");
  }
  if (anything_left() == nullptr && timeout_ms != 0) {
    fail(has_destructor_called_loop_
             ? "Everything has been removed, and the loop still counts something as left."
             : "The loop went to sleep with nothing left to wait for. run() should have returned.");
  }
  if (const Job* timer = nearest_timer(); timer != nullptr && !kernel_.was_clock_read() &&
                                          timer->delay > 0ns && timer->delay < 365 * 24h) {
    fail(timer->name +
         " is set, and the loop has never called Clock::now(). Is it on system_clock,\n"
         "or high_resolution_clock, which may be the same? That is the date, and jumps when the\n"
         "date is set. Clock is steady_clock, which only ever goes forward." +
         shipped::changed_date);
  }
  judge_entries(entries);
  judge_timeout(timeout_ms);
  judge_short_timeout(timeout_ms);
  judge_last_waking();
  is_second_look_ = error_ != 0 && timeout_ms == 0;
  slept_at_ = kernel_.now();
}

void Referee::before_other_wait(const std::string& name) const {
  if (watches_.empty() && timers_.empty()) return;
  if (name.find("sleep") != std::string::npos) {
    fail("The loop slept in " + name +
         ", where it cannot hear a descriptor.\n"
         "Sleep in poll: it takes a timeout, and an array with no entries will do.");
  }
  fail("The loop waits in " + name +
       ". A real loop may, but the pretend kernel answers only poll,\n"
       "and its descriptors mean nothing to any other call. Use ::poll.");
}

void Referee::judge_entries(std::span<const pollfd> entries) const {
  std::map<int, int> asked;
  for (const pollfd& entry : entries) {
    if (entry.fd < 0) continue;
    asked[entry.fd] |= entry.events & (POLLIN | POLLOUT);
    if (watches_.contains(entry.fd)) continue;
    fail("poll was given " + to_string(entry.fd) +
         ", which is not watched. It may have been closed, "
         "and then every poll\nwould return at once. Leave it out, or make its entry's fd -1.");
  }
  for (const auto& [fd, job] : watches_) {
    const int wanted = (job->interest == Interest::write ? 0 : POLLIN) |
                       (job->interest == Interest::read ? 0 : POLLOUT);
    if (!asked.contains(fd)) fail(to_string(fd) + " is watched, but poll was not given it.");
    if (asked[fd] == wanted) continue;
    fail(to_string(fd) + " is watched for " + in_words(job->interest) +
         ", so its events should be " + events_in_words(wanted) + ", not " +
         events_in_words(asked[fd]) +
         ".\nAsk for too little, and the loop sleeps through it. Ask for too much, and it spins.");
  }
}

void Referee::judge_timeout(int timeout_ms) const {
  const std::string timeout = "poll's timeout was " + to_string(timeout_ms);
  if (!future_ticks_.empty() && timeout_ms != 0) {
    fail(timeout + ", but " + future_ticks_.front()->name +
         " is queued. With work to do, the loop "
         "must not sleep: pass 0.");
  }
  const Job* const timer = nearest_timer();
  if (timer == nullptr) {
    if (timeout_ms < -1) fail(timeout + ". The only negative one that all systems take is -1.");
    return;
  }
  if (timeout_ms == -1 && timer->delay == Clock::duration::max()) return;
  const Clock::duration left = timer->latest - kernel_.now();
  if (timeout_ms >= 0 && timeout_ms <= std::max<std::int64_t>((left + 50us) / 1ms + 1, 0)) return;
  std::string cause = ".";
  if (timeout_ms < 0) {
    cause = left / 1ms > INT_MAX ? ". That many milliseconds do not fit an int: clamp them."
                                 : ". Any negative timeout means for ever.";
  } else if (timer->repeats && timer->calls > 0 && timeout_ms * 1ms > timer->delay) {
    cause = ".\nA repeating timer is set until it is cancelled, even if it has thrown.";
  } else if (left < 0ms && timeout_ms == 1) {
    cause = ". That calls for 0.";
  } else if (error_ == EINTR) {
    cause = ".\nAfter a signal, work out afresh how long is left." + shipped::restarted_wait;
  } else if ((turn_ > 0 ? kernel_.now() - woke_at_ : kernel_.age()) > 1ms) {
    cause =
        ".\nComputing takes time, so read the clock again before you sleep." + shipped::stale_clock;
  }
  fail(timeout + ", but " + timer->name +
       (left < 0ms ? " is overdue" : " is due in " + in_words(left)) + cause);
}

// A long sleep may be taken in parts, and after a failure the loop may look again without sleeping.
void Referee::judge_short_timeout(int timeout_ms) const {
  if (timeout_ms < 0 || may_wake_early_ || !future_ticks_.empty()) return;
  if (timeout_ms == 0 && (error_ != 0 || anything_left() == nullptr)) return;
  const std::string timeout = "poll's timeout was " + to_string(timeout_ms);
  const std::string harm = timeout_ms == 0 ? "it is spinning" : "it will wake for nothing";
  if (timers_.empty()) {
    fail(timeout + ", so " + harm + ". With only descriptors to wait for,\nthe timeout is -1.");
  }
  const Clock::time_point wakes = kernel_.now() + timeout_ms * 1ms + 50us;
  const auto may_be_due = [&](const auto& timer) { return jobs_[timer.second].earliest <= wakes; };
  if (timeout_ms * 1ms >= 1h || std::any_of(timers_.begin(), timers_.end(), may_be_due)) return;
  const Job& timer = *nearest_timer();
  const Clock::duration left = timer.earliest - kernel_.now();
  fail(timeout + ", but " + timer.name + " is not due for " + in_words(left) + ", so " + harm +
       (left - timeout_ms * 1ms < 1ms
            ? ".\nThe wait has been rounded down. Round it up."
            : ".\nSleep until the nearest deadline. If you do, the deadline is wrong: it came from "
              "an old\nreading of the clock, or a shortened delay." +
                  shipped::remembered_time));
}

// A waking is not for nothing if it was a signal's, a long sleep's, or a cancelled timer's.
void Referee::judge_last_waking() {
  if (!cancelled_deadlines_.empty() && *cancelled_deadlines_.begin() <= woke_at_ &&
      idle_turns_ > 0) {
    cancelled_deadlines_.erase(cancelled_deadlines_.begin());
  } else if (error_ == 0 && !is_second_look_ && woke_at_ - slept_at_ < 1h && ++idle_turns_ > 3) {
    const Job* const timer = nearest_timer();
    const bool is_close = timer != nullptr && timer->latest - kernel_.now() < 1ms;
    fail(std::string{"The loop keeps waking with nothing to do: it is spinning. "} +
         (is_close           ? "Rounded down, what is left of\nthe wait is 0 ms. Round it up."
          : timer != nullptr ? "Sleep until the nearest timer."
                             : "With only descriptors to wait\nfor, the timeout is -1."));
  }
}

}  // namespace unblock_checks
