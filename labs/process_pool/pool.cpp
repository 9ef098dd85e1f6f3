// Two events end a job, in either order: its process exits, and its output ends.
#include "pool.hpp"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <iostream>
#include <sstream>

#include "net/error.hpp"
#include "process/process.hpp"
#include "terminal/text.hpp"

Pool::Pool(Reactor& reactor, Plan plan, Ledger& ledger, OutputLog& log)
    : reactor_{reactor}, plan_{std::move(plan)}, ledger_{ledger}, log_{log} {}

Pool::~Pool() {
  for (const auto& [child, job] : running_) job.process.signal_group(SIGKILL);
}

void Pool::fill() {
  while (!is_stopping_ && tally_.started < plan_.count && running_.size() < plan_.max) {
    try {
      start(tally_.started + 1);
    } catch (const net::Error&) {
      if (running_.empty()) throw;
      return;  // There is no descriptor for its pipe, until another job ends.
    } catch (const std::system_error& error) {
      if (process::is_shortage(error)) {
        if (running_.empty()) throw;
        return;  // The system has no process to spare, until another job ends.
      }
      if (tally_.failed == 0)
        std::cerr << "lab_pool: " << terminal::printable(error.what()) << '\n';
      const bool is_missing = error.code() == std::errc::no_such_file_or_directory;
      count_end(ledger_.add_start(++tally_.started, std::nullopt), is_missing ? 127 : 126);
      return reactor_.future_tick([this] { fill(); });  // Lets signals in, even if all jobs fail.
    }
  }
  if (running_.empty()) reactor_.stop();
}

void Pool::start(std::size_t number) {
  net::Pipe pipe;
  const process::Command command{.words = plan_.command,
                                 .environment = {fmt::format("JOB_NUMBER={}", number)},
                                 .leads_group = true};
  process::Handle started = process::spawn(command, pipe.writer.get(), pipe.writer.get());
  const pid_t child = started.id();
  ++tally_.started;
  Job& job = running_.emplace(child, Job{std::move(started)}).first->second;
  job.row = ledger_.add_start(number, child);
  job.pipe = std::move(pipe.reader);
  reactor_.watch(job.pipe.get(), Interest::read, [this, child] { read_output(child); });
  children_.add(job.process, [this, child] {
    running_.at(child).has_exited = true;
    end_if_over(child);
  });
}

void Pool::read_output(pid_t child) {
  Job& job = running_.at(child);
  std::array<char, 65536> buffer;
  const ssize_t count = ::read(job.pipe.get(), buffer.data(), buffer.size());
  if (count > 0) return log_.take_lines(job.output.append(buffer.data(), count), false);
  close_output(job);
  end_if_over(child);
}

void Pool::close_output(Job& job) {
  reactor_.unwatch(job.pipe.get());
  job.pipe.close();
  log_.take_lines(job.output, true);
}

void Pool::end_if_over(pid_t child) {
  Job& job = running_.at(child);
  if (!job.has_exited || job.pipe.is_open() || stopping_groups_.contains(child)) return;
  // Not reaped until now, so that its group's id could not pass to a stranger.
  count_end(job.row, process::shell_status(job.process.reap()));
  running_.erase(child);
  fill();
}

void Pool::count_end(std::int64_t row, int exit_status) {
  ledger_.add_end(row, exit_status);
  ++tally_.ended;
  if (exit_status != 0) ++tally_.failed;
}

// No signal tells of a grandchild's end, so ps is asked which groups have more than zombies.
// Empty if there is no room to run it, and the jobs then get their whole five seconds.
static std::set<pid_t> living_groups() try {
  std::istringstream table{process::run({{"ps", "-A", "-o", "pgid=", "-o", "stat="}}).out};
  std::set<pid_t> groups;
  std::string state;
  for (pid_t group = 0; table >> group >> state;) {
    if (!state.starts_with('Z')) groups.insert(group);
  }
  return groups;
} catch (const std::runtime_error&) {
  return {};
}

void Pool::end_those_stopped() {
  const std::set<pid_t> living = living_groups();
  if (living.empty()) return;
  for (const pid_t group : std::set{stopping_groups_}) {
    if (living.contains(group)) continue;
    stopping_groups_.erase(group);
    end_if_over(group);
  }
}

void Pool::stop() {
  if (std::exchange(is_stopping_, true)) return;
  for (const auto& [child, job] : running_) {
    job.process.signal_group(SIGTERM);
    stopping_groups_.insert(child);
  }
  reactor_.every(std::chrono::milliseconds{50}, [this] { end_those_stopped(); });
  reactor_.after(std::chrono::seconds{5}, [this] {
    stopping_groups_.clear();
    for (auto next = running_.begin(); next != running_.end();) {
      auto& [child, job] = *next++;
      job.process.signal_group(SIGKILL);
      close_output(job);  // A process that left the group may hold the pipe open for ever.
      end_if_over(child);
    }
  });
  fill();
}
