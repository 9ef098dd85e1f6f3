// The model's bookkeeping. Its judgements are in rules.cpp.
#include "checks/referee.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

using namespace std::chrono_literals;

namespace unblock_checks {

Job& Referee::add(Job wanted) {
  Job& job = jobs_.emplace_back(std::move(wanted));
  job.number = static_cast<int>(jobs_.size()) - 1;
  job.turn = turn_;
  job.added = kernel_.now();
  job.is_after_stop = is_stopped_;
  if (job.kind == Kind::future_tick) future_ticks_.push_back(&job);
  if (job.kind == Kind::next_tick) next_ticks_.push_back(&job);
  if (job.kind == Kind::timer) {
    constexpr Clock::duration year = 365 * 24h;
    arm(job, job.added + std::min(job.delay, year),
        job.added + std::clamp<Clock::duration>(job.delay, 1ns, 200 * year));
  }
  if (job.kind != Kind::watch) return job;

  if (Job* const replaced = std::exchange(watches_[job.fd], &job)) {
    job.turn = replaced->turn;
    end(*replaced, Fate::replaced);
    // If it no longer wants the news that has come, it may be told or not.
    const int unwanted = job.interest == Interest::read    ? POLLOUT
                         : job.interest == Interest::write ? POLLIN
                                                           : 0;
    const auto report = reports_.find(job.fd);
    if (report != reports_.end() && report->second.events == unwanted)
      report->second.is_owed = false;
  }
  return job;
}

void Referee::unwatch(int fd) {
  if (const auto watch = watches_.extract(fd)) end(*watch.mapped(), Fate::unwatched);
  if (reports_.contains(fd)) reports_[fd].is_owed = false;
  if (calling_ == nullptr && is_running_) note_if_nothing_is_watched();
}

void Referee::cancel(Job& timer) {
  if (timer.fate != Fate::waiting) return cancel_nothing();
  timers_.erase({timer.latest, timer.number});
  cancelled_deadlines_.insert(timer.earliest);
  may_wake_early_ = true;
  end(timer, Fate::cancelled);
}

void Referee::end(Job& job, Fate fate) {
  job.fate = fate;
  job.ended = kernel_.now();
  if (job.is_held) ended_but_held_.insert(job.number);
}

void Referee::on_release(Job& job) {
  job.is_held = false;
  ended_but_held_.erase(job.number);
}

void Referee::arm(Job& timer, Clock::time_point earliest, Clock::time_point latest) {
  timer.earliest = earliest;
  timer.latest = latest;
  timers_.insert({latest, timer.number});
}

const Job* Referee::nearest_timer() const {
  return timers_.empty() ? nullptr : &jobs_[timers_.begin()->second];
}

void Referee::note_if_nothing_is_watched() {
  if (watches_.empty()) none_watched_at_ = kernel_.now();
}

bool Referee::has_missed_a_poll(const Job& job) const {
  return job.turn == turn_ && none_watched_at_ < job.added;
}

const Job* Referee::anything_left() const {
  if (!next_ticks_.empty()) return next_ticks_.front();
  if (!future_ticks_.empty()) return future_ticks_.front();
  return watches_.empty() ? nearest_timer() : watches_.begin()->second;
}

void Referee::before_run() {
  is_running_ = true;
  repeater_ = nullptr;
  note_if_nothing_is_watched();
  if (!has_ever_stopped_) return;
  for (Job& job : jobs_) job.is_after_stop = false;
}

void Referee::after_poll(std::span<const pollfd> entries, int error) {
  ++turn_;
  woke_at_ = kernel_.now();
  owes_turn_ = error == 0;
  error_ = error;
  // EAGAIN says that another try may work, so a loop may make one, or throw.
  if (error != 0 && error != EINTR && error != EAGAIN) thrown_ = "poll failed, and not with EINTR";
  reports_.clear();
  for (const pollfd& entry : entries) {
    if (error == 0 && entry.revents != 0) reports_[entry.fd].events |= entry.revents;
  }
}

void Referee::after_call(Job& job, bool threw) {
  calling_ = nullptr;
  note_if_nothing_is_watched();
  may_wake_early_ |= threw;
  if (threw) thrown_ = job.name + " threw an exception";
  if (job.kind != Kind::next_tick) repeater_ = job.repeats ? &job : nullptr;
  if (repeater_ == nullptr || repeater_->fate != Fate::waiting) return;
  // The interval may be counted from the last deadline, or from any moment up to the end of the
  // timer's next ticks. But a deadline that had passed when this turn began has been missed.
  Job& timer = *repeater_;
  Clock::time_point earliest = timer.earliest;
  if (&job == &timer) {
    earliest += timer.delay;
    if (timer.delay > 0ns) earliest = std::max(earliest, woke_at_);
    timer.turn = turn_;
    timer.added = kernel_.now();
    timer.is_after_stop = is_stopped_;
  }
  timers_.erase({timer.latest, timer.number});
  arm(timer, earliest, kernel_.now() + std::max<Clock::duration>(timer.delay, 1ns));
}

}  // namespace unblock_checks
