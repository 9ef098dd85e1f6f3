// Its figures come from /proc.
#include "servers/rig/running_server.hpp"

#include <fmt/format.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "process/memory.hpp"

static process::Command command(const std::string& model, const std::vector<std::string>& options,
                                int descriptors) {
  std::vector<std::string> words{UNBLOCK_PROGRAMS "/lab_server", "--model", model};
  words.insert(words.end(), options.begin(), options.end());
  if (descriptors > 0) {
    words.insert(words.begin(),
                 {"sh", "-c", R"(ulimit -n "$0" && exec "$@")", std::to_string(descriptors)});
  }
  return {words, {}, std::chrono::hours{24}};
}

RunningServer::RunningServer(const std::string& model, const std::vector<std::string>& options,
                             int descriptors)
    : child_{command(model, options, descriptors)} {
  const std::string line = child_.read_line().value_or("");
  if (!line.starts_with("listening on http://127.0.0.1:"))
    throw std::runtime_error{child_.finish().err};
  port_ = std::stoi(line.substr(line.rfind(':') + 1));
}

void RunningServer::crash(pid_t process) const {
  child_.handle().signal_member(process, SIGKILL);
}

process::Outcome RunningServer::stop(int signal) {
  child_.signal(signal);
  return finish();  // That reads its output to the end, which its children hold open too.
}

std::vector<pid_t> RunningServer::processes() const {
  std::vector<pid_t> all{pid()};
  std::ifstream children{fmt::format("/proc/{0}/task/{0}/children", pid())};
  for (pid_t child = 0; children >> child;) all.push_back(child);
  return all;
}

std::size_t RunningServer::open_descriptors() const {
  std::size_t count = 0;
  for (const pid_t process : processes()) {
    std::error_code gone;
    for (std::filesystem::directory_iterator entry{fmt::format("/proc/{}/fd", process), gone}, end;
         !gone && entry != end; entry.increment(gone)) {
      ++count;
    }
  }
  return count;
}

double RunningServer::memory_mib() const {
  double kib = 0;
  for (const pid_t each : processes()) {
    kib += process::proc_figure("Pss", fmt::format("/proc/{}/smaps_rollup", each));
  }
  return kib / 1024;
}
