// The network's time and its poll(). sockets.cpp has the other calls.
#include "network.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "checks/kernel.hpp"
#include "checks/real_poll.hpp"
#include "checks/words.hpp"
#include "exercise/trial.hpp"

using namespace std::chrono_literals;

namespace sim {

static thread_local Network* current = nullptr;

static std::string without_bell(std::span<const pollfd> entries, short pollfd::*which) {
  std::vector<pollfd> shown{entries.begin(), entries.end()};
  std::erase_if(shown, [](const pollfd& entry) { return entry.fd == Network::bell; });
  return mine::in_words(shown, which);
}

static void refuse_other_wait(const std::string& name) {
  check::fail_and_say_where("It waits in " + name + ", and so holds up every task.");
}

Network::Network(Telling telling)
    : telling_{telling},
      kernel_{std::make_unique<mine::Kernel>(
          [this](std::span<pollfd> entries, int timeout_ms) { return poll(entries, timeout_ms); },
          refuse_other_wait)} {
  current = this;
}

Network::~Network() {
  current = nullptr;
}

Network* Network::owner_of(int fd) {
  const bool is_ours =
      current != nullptr && fd >= first_number && fd - first_number < std::ssize(current->sockets_);
  return is_ours ? current : nullptr;
}

void Network::tell(const std::string& line) const {
  if (!tells()) return;
  std::array<char, 32> time{};
  std::snprintf(time.data(), time.size(), "%7.3Lf s  ", age() / 1.0s);
  check::tell(time.data() + line);
}

void Network::spend(Duration time) {
  kernel_->spend(time);
}

Duration Network::age() const {
  return kernel_->age();
}

void Network::after(Duration delay, Action action) {
  to_come_.emplace(age() + delay, std::move(action));
}

void Network::at_wait(int number, Action action) {
  at_waits_.emplace(number, std::move(action));
}

void Network::when_idle(Action action) {
  when_idle_ = std::move(action);
}

int Network::poll(std::span<pollfd> entries, int timeout_ms) {
  ++waits_;
  vain_calls_ = 0;
  spend(1us);
  last_polled_.clear();
  for (const pollfd& entry : entries) {
    if (entry.fd >= 0 && entry.fd != bell) last_polled_.push_back(entry.fd);
  }
  if (at_each_wait_) at_each_wait_();
  while (const auto due = at_waits_.extract(waits_)) due.mapped()();

  const Duration start = age();
  const Duration limit = timeout_ms < 0 ? Duration::max() : start + timeout_ms * 1ms;
  int count = look(entries);
  for (; count == 0 && age() < limit; count = look(entries)) sleep(entries, limit);

  if (telling_ == Telling::calls_and_polls) {
    tell("poll(" + without_bell(entries, &pollfd::events) + ", " + std::to_string(timeout_ms) +
         ") gives " + without_bell(entries, &pollfd::revents));
  }
  look_for_spin(entries, age() - start);
  return count;
}

int Network::look(std::span<pollfd> entries) {
  while (!to_come_.empty() && to_come_.begin()->first <= age()) {
    to_come_.extract(to_come_.begin()).mapped()();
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

int Network::events_of(const pollfd& entry) {
  if (entry.fd < 0) return 0;
  if (entry.fd == bell) return std::exchange(is_ringing_, false) ? POLLIN : 0;
  if (owner_of(entry.fd) == nullptr) {
    pollfd real_entry = entry;
    return real_poll(&real_entry, 1, 0) > 0 ? real_entry.revents : 0;
  }
  if (!sockets_[entry.fd - first_number]) {
    check::fail("The loop still watches descriptor " + std::to_string(entry.fd) +
                ", which has been closed. Unwatch before closing:\nthe next socket will get the "
                "same number.");
  }
  Peer* const peer = sockets_[entry.fd - first_number]->peer;
  if (peer == nullptr) {
    return std::exchange(listener_has_false_alarm_, false) || !unaccepted_.empty() ? POLLIN : 0;
  }
  const int events = peer->events();
  peer->has_false_alarm_ = false;
  return events;
}

// Until the next thing that may end the poll. A real descriptor is given a moment of real time
// before the clock jumps, and all the time that it needs if there is nothing else to wait for.
void Network::sleep(std::span<const pollfd> entries, Duration limit) {
  if (!to_come_.empty()) limit = std::min(limit, to_come_.begin()->first);
  const bool is_endless = limit == Duration::max();
  if (is_endless && when_idle_) return std::exchange(when_idle_, nullptr)();

  std::vector<pollfd> real_entries;
  for (const pollfd& entry : entries) {
    const bool is_real = entry.fd >= 0 && entry.fd != bell && owner_of(entry.fd) == nullptr;
    if (is_real) real_entries.push_back(entry);
  }
  if (!real_entries.empty()) {
    const auto moment = static_cast<int>(std::min<Duration>(limit - age(), 10ms) / 1ms);
    if (real_poll(real_entries.data(), real_entries.size(), is_endless ? -1 : moment) != 0) return;
  }
  if (is_endless) {
    check::fail("The loop goes to sleep in poll(" + without_bell(entries, &pollfd::events) +
                ", -1), and nothing will ever wake it.\nWhich task is still waiting, and who was "
                "to wake it? Or has a watch been left behind?");
  }
  spend(limit - age());
}

void Network::look_for_spin(std::span<const pollfd> entries, Duration slept) {
  if (slept > 2ms) vain_wakes_ = 0;
  const auto ready = std::find_if(entries.begin(), entries.end(), [](const pollfd& entry) {
    return entry.revents != 0 && owner_of(entry.fd) != nullptr;
  });
  if (ready == entries.end() || ++vain_wakes_ < 1000) return;
  check::fail("The loop is spinning. poll has said 1,000 times that a descriptor is ready (" +
              std::to_string(ready->fd) + ": " + mine::events_in_words(ready->revents) +
              "),\nand nothing has come of it. Watch only for what a task is waiting for.");
}

}  // namespace sim
