// Two events end a job, in either order: its process exits, and its output ends.
#include "pool.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <iostream>

#include "net/error.hpp"
#include "process/process.hpp"
#include "terminal/terminal.hpp"

Pool::Pool(Reactor& reactor, Plan plan, Ledger& ledger, OutputLog& log)
    : reactor_{reactor}, plan_{std::move(plan)}, ledger_{ledger}, log_{log} {}

Pool::~Pool() {
  for (const pid_t group : stopping_groups_) ::kill(-group, SIGKILL);
  for (const auto& [child, job] : running_) {
    ::kill(-child, SIGKILL);
    if (!job.exit_status) ::waitpid(child, nullptr, 0);
  }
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
  if (running_.empty() && stopping_groups_.empty()) reactor_.stop();
}

void Pool::start(std::size_t number) {
  net::Pipe pipe;
  const process::Command command{.words = plan_.command,
                                 .environment = {fmt::format("JOB_NUMBER={}", number)},
                                 .leads_group = true};
  const pid_t child = process::spawn(command, pipe.writer.get(), pipe.writer.get());
  ++tally_.started;
  Job& job = running_[child];
  job.row = ledger_.add_start(number, child);
  job.pipe = std::move(pipe.reader);
  reactor_.watch(job.pipe.get(), Interest::read, [this, child] { read_output(child); });
  children_.add(child, [this, child](int wait_status) {
    running_.at(child).exit_status = process::shell_status(wait_status);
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
  const Job& job = running_.at(child);
  if (!job.exit_status || job.pipe.is_open()) return;
  count_end(job.row, *job.exit_status);
  running_.erase(child);
  fill();
}

void Pool::count_end(std::int64_t row, int exit_status) {
  ledger_.add_end(row, exit_status);
  ++tally_.ended;
  if (exit_status != 0) ++tally_.failed;
}

// A negative id stands for the child's whole group, with any processes that it has started.
void Pool::stop() {
  if (std::exchange(is_stopping_, true)) return;
  for (const auto& entry : running_) stopping_groups_.push_back(entry.first);
  for (const pid_t group : stopping_groups_) ::kill(-group, SIGTERM);
  // No signal tells of a grandchild's end. Signal 0 only asks whether anyone is there.
  reactor_.every(std::chrono::milliseconds{20}, [this] {
    std::erase_if(stopping_groups_, [](pid_t group) { return ::kill(-group, 0) != 0; });
    fill();
  });
  reactor_.after(std::chrono::seconds{5}, [this] {
    for (const pid_t group : std::exchange(stopping_groups_, {})) ::kill(-group, SIGKILL);
    for (auto next = running_.begin(); next != running_.end();) {
      auto& [child, job] = *next++;
      close_output(job);  // A process that left the group may hold the pipe open for ever.
      end_if_over(child);
    }
  });
}
