// Runs one command many times, in so many processes at once.
#pragma once

#include <set>

#include "ledger.hpp"
#include "output_log.hpp"
#include "shared/children.hpp"

struct Plan {
  std::vector<std::string> command;
  std::size_t count = 0;
  std::size_t max = 0;
};

struct Tally {
  std::size_t started = 0;
  std::size_t ended = 0;
  std::size_t failed = 0;
};

class Pool {
 public:
  Pool(Reactor& reactor, Plan plan, Ledger& ledger, OutputLog& log);
  // Kills any children that are left, which only an exception can have caused.
  ~Pool();

  // Stops the reactor when the last job has ended.
  void fill();
  // Starts no more, and sends the children's groups SIGTERM, and five seconds later SIGKILL.
  void stop();
  const Tally& tally() const { return tally_; }

 private:
  struct Job {
    process::Handle process;
    std::int64_t row = 0;
    net::Descriptor pipe = {};  // Closed once it has been read to its end.
    std::string output = {};
    bool has_exited = false;
  };

  void start(std::size_t number);
  void read_output(pid_t child);
  void close_output(Job& job);
  void end_if_over(pid_t child);
  void end_those_stopped();
  void count_end(std::int64_t row, int exit_status);

  Reactor& reactor_;
  Plan plan_;
  Ledger& ledger_;
  OutputLog& log_;
  Children children_{reactor_};
  std::map<pid_t, Job> running_;
  std::set<pid_t> stopping_groups_;  // They have had SIGTERM, and may still have members.
  Tally tally_;
  bool is_stopping_ = false;
};
