// A child that has ended stays a zombie until its parent asks for its status.
#include "children.hpp"

#include <sys/wait.h>

#include <csignal>
#include <cstring>

Children::Children(Reactor& reactor) : watch_{reactor, {SIGCHLD}, [this](int) { report_ends(); }} {}

void Children::report_ends() {
  // Signals are not counted, so one SIGCHLD may stand for many children.
  std::vector<const process::Handle*> ended;
  for (const auto& [child, on_end] : running_) {
    if (child->has_ended()) ended.push_back(child);
  }
  for (const process::Handle* child : ended) running_.extract(child).mapped()();
}

std::string describe_end(int wait_status) {
  if (WIFEXITED(wait_status))
    return "exited with status " + std::to_string(WEXITSTATUS(wait_status));
  const int signal = WTERMSIG(wait_status);
  return "was killed by signal " + std::to_string(signal) + " (" + ::strsignal(signal) + ")";
}
