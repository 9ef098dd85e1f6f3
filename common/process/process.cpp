// posix_spawn(), two pipes and wait4().
#include "process/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <stdexcept>

extern char** environ;  // macOS declares it nowhere.

namespace process {
namespace {

using Clock = std::chrono::steady_clock;

std::vector<std::string> environment_with(std::vector<std::string> changes) {
  const auto changed = std::ssize(changes);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text{*entry};
    const auto has_its_name = [name = text.substr(0, text.find('=') + 1)](
                                  const std::string& change) { return change.starts_with(name); };
    if (std::none_of(changes.begin(), changes.begin() + changed, has_its_name)) {
      changes.emplace_back(text);
    }
  }
  return changes;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1, nullptr);
  std::transform(words.begin(), words.end(), pointers.begin(),
                 [](auto& word) { return word.data(); });
  return pointers;
}

Seconds seconds_in(timeval time) {
  return std::chrono::seconds{time.tv_sec} + std::chrono::microseconds{time.tv_usec};
}

void read_into(std::string& text, net::Descriptor& pipe) {
  std::array<char, 65536> buffer;
  const ssize_t count = ::read(pipe.get(), buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), count);
  if (count == 0) pipe.close();
}

}  // namespace

Handle spawn(const Command& command, int out, int err) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);

  // Blocked and ignored signals would otherwise be inherited. An ignored SIGHUP is kept, for nohup.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  sigdelset(&signals, SIGHUP);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  const int group = command.leads_group ? POSIX_SPAWN_SETPGROUP : 0;
  posix_spawnattr_setflags(
      &attributes, static_cast<short>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | group));

  std::vector<std::string> words = command.words;
  std::vector<std::string> environment = environment_with(command.environment);
  pid_t pid = -1;
  const int error = posix_spawnp(&pid, words.at(0).c_str(), &actions, &attributes,
                                 pointers_to(words).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error{error, std::generic_category(), "cannot run " + words[0]};
  return Handle{pid};
}

bool is_shortage(const std::system_error& error) {
  const int number = error.code().value();
  return number == EAGAIN || number == ENOMEM || number == EMFILE || number == ENFILE;
}

int shell_status(int wait_status) {
  return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}

Child::Child(const Command& command)
    : command_{command}, handle_{spawn(command, out_.writer.get(), err_.writer.get())} {
  out_.writer.close();
  err_.writer.close();
}

// Reads both outputs at once, or a child that had filled the other pipe would wait for ever.
// Returns false when no more will come.
bool Child::read_more() {
  if (outcome_.out.size() + outcome_.err.size() > command_.output_limit)
    outcome_.hit_time_limit = true;
  if (outcome_.hit_time_limit || (!out_.reader.is_open() && !err_.reader.is_open())) return false;
  int timeout = -1;
  if (command_.time_limit) {
    const Seconds left = *command_.time_limit - (Clock::now() - start_);
    timeout = static_cast<int>(std::ceil(1000 * left.count()));
    outcome_.hit_time_limit = timeout <= 0;
    if (outcome_.hit_time_limit) return false;
  }
  std::array<pollfd, 2> ends{{{out_.reader.get(), POLLIN, 0}, {err_.reader.get(), POLLIN, 0}}};
  ::poll(ends.data(), ends.size(), timeout);
  if (ends[0].revents != 0) read_into(outcome_.out, out_.reader);
  if (ends[1].revents != 0) read_into(outcome_.err, err_.reader);
  return true;
}

std::optional<std::string> Child::read_line() {
  std::string& text = outcome_.out;
  while (text.find('\n') == std::string::npos) {
    if (!read_more()) return std::nullopt;
  }
  std::string line = text.substr(0, text.find('\n'));
  text.erase(0, line.size() + 1);
  return line;
}

Outcome Child::finish() {
  if (is_finished()) throw std::logic_error{command_.words[0] + " has already finished"};
  while (read_more()) continue;
  if (outcome_.hit_time_limit) signal(SIGKILL);
  rusage usage{};
  outcome_.status = shell_status(handle_.reap(&usage));
  outcome_.wall = Clock::now() - start_;
  outcome_.cpu = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
  return std::move(outcome_);
}

}  // namespace process
