// lab_pool: the command line, and the progress line.
#include <fmt/format.h>

#include <csignal>
#include <iostream>

#include "app/options.hpp"
#include "app/outputs.hpp"
#include "pool.hpp"
#include "terminal/colour.hpp"
#include "terminal/text.hpp"

static int run(const Plan& plan, Ledger& ledger, OutputLog& log) {
  Reactor reactor;
  Pool pool{reactor, plan, ledger, log};
  const auto stop = [&](int) { pool.stop(); };
  const unblock::SignalWatch signals{reactor, {SIGTERM, SIGINT, SIGHUP, SIGPIPE}, stop};
  const Tally& tally = pool.tally();
  const bool is_live = terminal::is_interactive(STDERR_FILENO);
  const Clock::time_point start = Clock::now();
  const auto summary = [&] {
    return fmt::format("{} of {} jobs ended, {} failed, in {:.2f} s", tally.ended, plan.count,
                       tally.failed, app::Seconds{Clock::now() - start}.count());
  };
  reactor.every(std::chrono::milliseconds{is_live ? 100 : 5000}, [&] {
    std::cerr << fmt::format("{}{}; {} running{}", is_live ? "\r\x1b[K" : "", summary(),
                             tally.started - tally.ended, is_live ? "" : "\n");
  });
  reactor.next_tick([&] { pool.fill(); });
  reactor.run();
  if (is_live) std::cerr << "\r\x1b[K";
  std::cout << summary() << '\n';
  return tally.ended == plan.count && tally.failed == 0 ? 0 : 1;
}

int main(int argc, char** argv) {
  Plan plan;
  std::filesystem::path ledger_file;
  std::filesystem::path log_file;
  app::CommandLine command_line{"lab_pool", "Runs a command many times, so many at once."};
  command_line.option(
      "--count", "N", "How many jobs; each has its JOB_NUMBER, from 1",
      [&](const std::string& text) { plan.count = app::parse_count(text, 0, 10'000'000); });
  command_line.option("--max", "N", "How many at once", [&](const std::string& text) {
    plan.max = app::parse_count(text, 1, 10'000);
  });
  command_line.option("--ledger", "FILE", "An SQLite file, which gains a row for each job",
                      [&](const std::string& name) { ledger_file = app::writable_file(name); });
  command_line.option("--log", "FILE", "Where their output is appended",
                      [&](const std::string& name) { log_file = app::writable_file(name); });
  for (const char* name : {"--count", "--max", "--ledger", "--log"}) command_line.require(name);
  command_line.rest("COMMAND", plan.command, "After --: the program and its arguments");
  command_line.parse(argc, argv);
  if (plan.command.empty()) command_line.refuse("name a command, after --");

  std::optional<Ledger> ledger;
  std::optional<OutputLog> log;
  try {
    app::check_files_differ({}, {ledger_file, log_file});
    ledger.emplace(ledger_file);
    log.emplace(log_file);
  } catch (const std::exception& error) {
    command_line.refuse(error.what());
  }
  try {
    return run(plan, *ledger, *log);
  } catch (const std::exception& error) {
    std::cerr << "lab_pool: " << terminal::printable(error.what()) << '\n';
    return 1;
  }
}
