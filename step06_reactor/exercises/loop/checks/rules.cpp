// The loop's promises about callbacks, and what a learner is told when one is broken.
#include <cerrno>

#include "checks/referee.hpp"
#include "checks/words.hpp"
#include "exercise/trial.hpp"

using namespace std::chrono_literals;
using check::fail;
using std::to_string;

namespace unblock_checks {

void Referee::before_call(Job& job) {
  const std::string ran = job.name + " ran";
  if (calling_ != nullptr || !is_running_) {
    fail(ran + " inside the call that " + (is_running_ ? calling_->name : "the check") +
         " made.\nOnly run() calls callbacks, and it calls them one at a time.");
  }
  require_no_exception(ran);
  if (job.fate == Fate::done) {
    fail(ran + " a second time. Take a callback out of the loop before you call it.");
  } else if (job.fate == Fate::cancelled) {
    fail(ran +
         " after it was cancelled. Even a timer that is already due may be cancelled, by an\n"
         "earlier callback of the same turn." +
         shipped::cancelled_timer);
  } else if (job.fate != Fate::waiting) {
    fail(ran + " after it was " + (job.fate == Fate::replaced ? "replaced" : "unwatched") +
         ". Any callback may change the watches, so look each one up\njust before you call it.");
  }
  if (job.kind != Kind::next_tick || next_ticks_.front() != &job) require_no_next_ticks(ran);
  if (job.kind != Kind::next_tick && job.kind != Kind::watch && job.is_after_stop) {
    fail(ran + ", but after stop(), the loop should not have begun another turn.");
  }

  if (job.kind == Kind::watch) judge_watch(job);
  if (job.kind == Kind::timer) judge_timer(job);
  if (job.kind == Kind::future_tick) judge_future_tick(job);

  if (job.kind == Kind::timer) timers_.erase({job.latest, job.number});
  if (job.kind == Kind::future_tick) future_ticks_.pop_front();
  if (job.kind == Kind::next_tick) next_ticks_.pop_front();
  if (job.kind != Kind::watch && !job.repeats) end(job, Fate::done);
  ++job.calls;
  job.last_run_in = turn_;
  calling_ = &job;
  idle_turns_ = 0;
}

void Referee::judge_watch(const Job& job) {
  const auto report = reports_.find(job.fd);
  if (report == reports_.end()) {
    fail(
        job.name + " ran, but the last poll did not report " + to_string(job.fd) + "." +
        (error_ != 0 ? "\nWhen poll fails, whatever is in revents is left over from before." : ""));
  }
  if (job.turn == turn_) {
    fail(job.name +
         " was given news of a descriptor that has been closed. It only has the same\n"
         "number. A watch that is new in this turn must wait for the next poll." +
         shipped::old_event);
  }
  if (report->second.is_served) fail(job.name + " ran twice for one answer of poll's.");
  report->second = {.events = 0, .is_owed = false, .is_served = true};
}

void Referee::judge_timer(const Job& job) const {
  if (kernel_.now() < job.earliest && job.calls > 0) {
    fail(job.name + " ran again " + in_words(job.earliest - kernel_.now()) +
         " too soon. Its next deadline is a whole interval after\nthe last, at the least.");
  }
  if (kernel_.now() < job.earliest) {
    fail(job.name + " ran " + in_words(job.earliest - kernel_.now()) +
         " early. poll may return before its timeout, and does not\nknow which timer that was for. "
         "Compare each deadline with the clock.\nIf you do, the deadline is wrong: it came from an "
         "old reading, or a shortened delay." +
         shipped::remembered_time);
  }
  if (new_timers_wait_ && has_missed_a_poll(job)) {
    fail(job.name +
         " ran with no poll since it was set. A timer that is set, or that repeats, during\n"
         "a turn must wait for the next, or it can starve the descriptors." +
         shipped::starving_timer);
  }
  require_watches_called("The timer " + job.name + " ran");
  const Job& nearest = *nearest_timer();
  if (nearest.latest < job.earliest) {
    fail(job.name + " ran before " + nearest.name + ", which was due sooner.");
  }
  const bool is_tied = nearest.earliest == job.earliest && nearest.latest == job.latest;
  if (is_tied && &nearest != &job && job.calls + nearest.calls == 0) {
    fail(job.name + " ran before " + nearest.name +
         ". They have the same deadline, so the first "
         "set is the first to run.");
  }
}

void Referee::judge_future_tick(const Job& job) const {
  if (future_ticks_.front() != &job) {
    fail(job.name + " ran before " + future_ticks_.front()->name + ", which was queued first.");
  }
  if (has_missed_a_poll(job)) {
    fail(job.name +
         " ran with no poll since it was queued. A turn begins with poll, and runs only\n"
         "the future ticks that were queued before that. Otherwise a tick that queues itself\n"
         "starves the rest." +
         shipped::starving_tick);
  }
  require_destroyed_if_run("The future tick " + job.name + " ran", job.added);
  require_watches_called("The future tick " + job.name + " ran");
  require_timers_fired("The future tick " + job.name + " ran");
  if (const Job* timer = nearest_timer(); timer != nullptr && timer->latest + 1us < job.added) {
    fail(job.name + " ran before " + timer->name +
         ", which was due before it was even queued. Timers "
         "must get their\nturn between one tick and the next that it queues." +
         shipped::starving_tick);
  }
}

const char* Referee::why_lost(const Job& job) const {
  if (has_ever_stopped_)
    return "A stop() from before a run must be forgotten when that run begins.";
  if (job.kind == Kind::timer && has_cancelled_nothing_) {
    return "Has cancel removed it, given TimerId{}, or an old id that has been used again?";
  }
  return "Either the loop has lost it, or the test for work that is left overlooks it.";
}

void Referee::after_run(bool threw) {
  const std::string event = "run() returned";
  if (!threw) {
    require_no_exception(event);
    if (const Job* const job = anything_left(); job != nullptr && !is_stopped_) {
      fail(event + ", but " + job->name +
           " is still waiting, and nothing has called stop() in this run.\n" + why_lost(*job));
    }
    require_whole_turn(event);
    require_destroyed_if_run(event, Clock::time_point::max());
  } else if (thrown_.empty() && error_ != EAGAIN) {
    fail(std::string{"run() threw, though no callback had."} +
         (error_ == EINTR ? " EINTR is no failure: it only means that a signal came." : ""));
  }
  thrown_.clear();
  is_running_ = is_stopped_ = owes_turn_ = false;
  idle_turns_ = 0;
}

void Referee::fail_unfinished(const std::string& what, const char* rule) const {
  fail(what + '\n' + (is_stopped_ ? "stop() lets the turn finish." : rule));
}

void Referee::require_no_exception(const std::string& event) const {
  if (thrown_.empty()) return;
  fail(event + ", although " + thrown_ + ". An exception should have come\nout of run() at once.");
}

void Referee::require_destroyed_if_run(const std::string& event, Clock::time_point before) const {
  for (const int number : ended_but_held_) {
    const Job& job = jobs_[number];
    if (job.fate != Fate::done || job.ended >= before) continue;
    fail(event + " while the loop still had " + job.name +
         ", which has run. Destroy it\nafterwards: it may own a socket, which stays open until "
         "you do.");
  }
}

void Referee::require_no_next_ticks(const std::string& event) const {
  if (next_ticks_.empty()) return;
  fail(event + " while the next tick " + next_ticks_.front()->name +
       " was waiting. Next ticks go "
       "before anything else,\nin the order queued: when run() begins, and after every callback.");
}

void Referee::require_watches_called(const std::string& event) const {
  for (const auto& [fd, report] : reports_) {
    if (!owes_turn_ || !report.is_owed) continue;
    const Job& job = *watches_.at(fd);
    const char* rule =
        "In a turn, every ready descriptor's callback is called, before timers and ticks.";
    if ((report.events & (POLLIN | POLLOUT)) == 0) {
      rule =
          "Hang-ups and errors come unasked. If nobody hears of one, every poll returns at once.";
    } else if (job.added >= woke_at_) {
      rule = "A watch that only replaces another is not new. If it is skipped, it can starve.";
    }
    fail_unfinished(
        event + ", but poll had reported " + to_string(fd) + ", and " + job.name + " has not run.",
        rule);
  }
}

void Referee::require_timers_fired(const std::string& event) const {
  const Job* const timer = nearest_timer();
  if (!owes_turn_ || timer == nullptr || timer->latest >= woke_at_) return;
  fail_unfinished(
      event + ", but " + timer->name + " was due when poll returned, and has not run.",
      "Read the clock after poll, and run every timer that is due, before the future ticks.\n"
      "One that has been set since, even with a negative delay, must not hold them up.");
}

void Referee::require_whole_turn(const std::string& event) const {
  require_no_next_ticks(event);
  require_watches_called(event);
  require_timers_fired(event);
  if (owes_turn_ && !future_ticks_.empty() && future_ticks_.front()->turn < turn_) {
    fail_unfinished(event + ", but " + future_ticks_.front()->name + " has not run.",
                    "A turn runs all the future ticks that were queued when it began.");
  }
}

}  // namespace unblock_checks
