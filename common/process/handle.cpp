// WNOWAIT looks at a child without reaping it.
#include "process/handle.hpp"

#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <string>

#include "process/process.hpp"
#include "scope/at_exit.hpp"

namespace process {

static bool wait_without_reaping(pid_t child, int options) {
  siginfo_t change{};
  if (::waitid(P_PID, child, &change, options | WNOWAIT) < 0) return errno != EINTR;
  return change.si_pid == child;
}

Handle::Handle(pid_t child) : id_{child} {
  if (child < 2) throw std::invalid_argument{std::to_string(child) + " is not a child's id"};
}

Handle::~Handle() {
  if (is_reaped()) return;
  signal(SIGKILL);
  reap();
}

pid_t Handle::id() const {
  if (is_reaped()) throw std::logic_error{"the process has already been reaped"};
  return id_;
}

void Handle::signal(int number) const noexcept {
  if (const pid_t child = id_; child >= 2) ::kill(child, number);
}

void Handle::signal_group(int number) const noexcept {
  if (const pid_t child = id_; child >= 2) ::kill(-child, number);
}

void Handle::signal_member(pid_t member, int number) const {
  if (member == id()) return signal(number);
  const std::string name = std::to_string(member);
  if (member < 2) throw std::invalid_argument{name + " is not a child's id"};
  // While the child is stopped, it can reap none of its own.
  signal(SIGSTOP);
  const AtExit carry_on{[this] { signal(SIGCONT); }};
  while (!wait_without_reaping(id(), WSTOPPED | WEXITED)) continue;
  const std::string parent = run({{"ps", "-o", "ppid=", "-p", name}}).out;
  if (parent.empty() || std::stoi(parent) != id())
    throw std::invalid_argument{name + " is not a child of " + std::to_string(id())};
  ::kill(member, number);
}

bool Handle::has_ended() const {
  return is_reaped() || wait_without_reaping(id_, WEXITED | WNOHANG);
}

bool Handle::wait_for_end() const {
  return is_reaped() || wait_without_reaping(id_, WEXITED);
}

int Handle::reap(rusage* usage) {
  if (is_reaped()) return 0;
  // The id is forgotten before it is freed, in case a signal handler runs in between.
  while (!wait_for_end()) continue;
  int status = 0;
  ::wait4(id_.exchange(0), &status, 0, usage);
  return status;
}

}  // namespace process
