// The kernel's clock and its poll(). sockets.cpp has the other calls.
#include "kernel/kernel.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <utility>

#include "exercise/trial.hpp"
#include "kernel/real_calls.hpp"
#include "kernel/words.hpp"

using namespace std::chrono_literals;

namespace unblock_checks {

Kernel::Kernel(Narration narration) : narration_{narration} {
  on_poll = [this](std::span<pollfd> entries, int timeout_ms) { return poll(entries, timeout_ms); };
  on_other_wait = [](const std::string& name) {
    check::fail_and_say_where("It waits in " + name + ", and so holds up all other work.");
  };
  make_current(this);
}

Kernel::~Kernel() {
  make_current(nullptr);
}

// A spin repeats a line or a few, which would push its cause out of the story.
void Kernel::tell(const std::string& line) {
  if (!narrates()) return;
  repeated_lines_ = std::ranges::count(recent_lines_, line) > 0 ? repeated_lines_ + 1 : 0;
  recent_lines_.push_back(line);
  if (recent_lines_.size() > 4) recent_lines_.pop_front();
  constexpr int most_repeats = 6;
  if (repeated_lines_ > most_repeats) return;
  std::array<char, 32> time{};
  std::snprintf(time.data(), time.size(), "%7.3Lf s  ", age_ / 1.0s);
  check::tell(time.data() + (repeated_lines_ < most_repeats ? line : "(and so on, over and over)"));
}

void Kernel::spend(Clock::duration time) {
  age_ += time;
  if (time > 0s) clock_readings_ = 0;
}

Clock::time_point Kernel::read_clock() {
  was_clock_read_ = true;
  if (++clock_readings_ > 100'000) {
    check::fail_and_say_where(
        "It is spinning: it has read the clock 100,000 times in a row. It waits for a time to\n"
        "come, and lets nothing else happen.");
  }
  spend(cost_of_reading_the_clock);
  return now();
}

void Kernel::after(Clock::duration delay, Callback action) {
  actions_.emplace(age_ + delay, std::move(action));
}

void Kernel::set(int fd, int events, Clock::duration delay) {
  add_scripted(fd);
  after(delay, [this, fd, events] { scripted_[fd] = events; });
}

void Kernel::signal(Clock::duration delay) {
  after(delay, [this] {
    if (is_asleep_) poll_error_ = EINTR;
  });
}

int Kernel::poll(std::span<pollfd> entries, int timeout_ms) {
  ++polls_;
  fruitless_calls_ = 0;
  spend(1us);
  const Clock::duration start = age_;
  const Clock::duration limit = timeout_ms < 0 ? Clock::duration::max() : start + timeout_ms * 1ms;
  std::vector<pollfd> results{entries.begin(), entries.end()};
  int count = look(results);
  while (count == 0 && poll_error_ == 0 && age_ < limit) {
    is_asleep_ = true;
    sleep(results, limit);
    count = look(results);
  }
  is_asleep_ = false;
  if (poll_error_ != 0) {  // As on macOS, a failure leaves the last call's revents where they are.
    errno = std::exchange(poll_error_, 0);
    return -1;
  }
  std::ranges::copy(results, entries.begin());
  if (narration_ == Narration::calls_and_polls) {
    tell("poll(" + unscripted_in_words(entries, &pollfd::events) + ", " +
         std::to_string(timeout_ms) + ") gives " + unscripted_in_words(entries, &pollfd::revents));
  }
  look_for_spin(entries, age_ - start);
  return count;
}

int Kernel::look(std::span<pollfd> entries) {
  while (!actions_.empty() && actions_.begin()->first <= age_) {
    actions_.extract(actions_.begin()).mapped()();
  }
  for (const std::optional<Socket>& each : sockets_) {
    if (each && each->peer != nullptr && !each->peer->is_stalled_) each->peer->in_flight_ = 0;
  }
  int count = 0;
  for (pollfd& entry : entries) {
    const int wanted = entry.events | POLLHUP | POLLERR | POLLNVAL;
    entry.revents = static_cast<short>(events_of(entry) & wanted);
    if (entry.revents != 0) ++count;
  }
  return count;
}

int Kernel::events_of(const pollfd& entry) {
  if (is_real(entry.fd)) {
    pollfd real_entry = entry;
    return real_poll(&real_entry, 1, 0) > 0 ? real_entry.revents : 0;
  }
  if (entry.fd < 0) return 0;
  if (scripted_.contains(entry.fd)) return scripted_[entry.fd];
  const std::optional<Socket>& watched = sockets_[entry.fd - first_socket];
  if (!watched) {
    check::fail("The loop still watches descriptor " + std::to_string(entry.fd) +
                ", which has been closed. Unwatch before closing:\nthe next socket will get the "
                "same number.");
  }
  if (watched->blocks) {
    check::fail("Socket " + std::to_string(entry.fd) +
                " is blocking, so one peer could stall the whole loop. Set O_NONBLOCK on a\n"
                "listener, and on each socket that accept() returns.");
  }
  if (watched->peer == nullptr) {
    return std::exchange(listener_has_false_alarm_, false) || !backlog_.empty() ? POLLIN : 0;
  }
  const int events = watched->peer->events();
  watched->peer->has_false_alarm_ = false;
  return events;
}

// Until the next thing that may end the poll. A real descriptor is given a moment of real time
// before the clock jumps, and all the time that it needs if there is nothing else to wait for.
void Kernel::sleep(std::span<const pollfd> entries, Clock::duration limit) {
  if (!actions_.empty()) limit = std::min(limit, actions_.begin()->first);
  const bool is_endless = limit == Clock::duration::max();
  std::vector<pollfd> real_entries;
  for (const pollfd& entry : entries) {
    if (is_real(entry.fd)) real_entries.push_back(entry);
  }
  if (!real_entries.empty()) {
    const auto moment = static_cast<int>(std::min<Clock::duration>(limit - age_, 10ms) / 1ms);
    if (real_poll(real_entries.data(), real_entries.size(), is_endless ? -1 : moment) != 0) return;
  }
  if (is_endless) {
    check::fail("The loop goes to sleep in poll(" + unscripted_in_words(entries, &pollfd::events) +
                ", -1), and nothing will ever wake it.\nWhat is still waiting, and who was to "
                "wake it? Or has a watch been left behind?");
  }
  spend(limit - age_);
}

void Kernel::look_for_spin(std::span<const pollfd> entries, Clock::duration slept) {
  if (slept > 0ms) polls_awake_ = 0;
  if (slept > 2ms) idle_wakeups_ = 0;
  if (++polls_awake_ > 100'000) {
    check::fail(
        "It is spinning: the loop has taken 100,000 turns with no sleep, and no byte has moved.\n"
        "Does a tick keep queuing itself? To wait, set a timer or a watch.");
  }
  const auto ready = std::ranges::find_if(
      entries, [](const pollfd& entry) { return entry.revents != 0 && owner_of(entry.fd); });
  if (ready == entries.end() || ++idle_wakeups_ < 1000) return;
  check::fail("It is spinning: poll has said 1,000 times that a socket is ready (" +
              std::to_string(ready->fd) + ": " + events_in_words(ready->revents) +
              "),\nand nothing has come of it. Watch only for what is being waited for.");
}

std::string Kernel::unscripted_in_words(std::span<const pollfd> entries,
                                        short pollfd::*which) const {
  std::vector<pollfd> shown{entries.begin(), entries.end()};
  std::erase_if(shown, [this](const pollfd& entry) { return scripted_.contains(entry.fd); });
  return in_words(shown, which);
}

}  // namespace unblock_checks
