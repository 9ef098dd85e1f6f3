// `unblock race`: the real programs, one at a time, through each round.
#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <set>
#include <sstream>

#include "app/options.hpp"
#include "app/outputs.hpp"
#include "commands.hpp"
#include "replay.hpp"
#include "rounds.hpp"
#include "scoreboard.hpp"
#include "terminal/colour.hpp"

namespace {

struct Race {
  app::Options options;
  std::set<int> steps{1, 2, 3, 4, 5, 6};
  std::string round;  // Empty for all.
  std::filesystem::path programs;
  std::optional<std::filesystem::path> page;
  std::string absent;  // A line for each row of the learner's that cannot run yet.
};

// A signal stops the running step, and the race then unwinds, so that it leaves no files behind.
std::atomic<int> caught_signal = 0;

void on_signal(int signal) {
  caught_signal = signal;
  Runner::interrupt();
}

std::set<int> parse_steps(const std::string& text) {
  std::set<int> steps;
  std::istringstream list{text};
  for (std::string item; std::getline(list, item, ',');) {
    steps.insert(static_cast<int>(app::parse_count(item, 1, step_names.size())));
  }
  if (steps.empty()) throw std::invalid_argument{"no step is named; try 1,2"};
  return steps;
}

void enter(Race& race, int step, std::string_view exercise, int last_stage) {
  if (exists(race.programs / step_program(step))) {
    race.steps.insert(step);
  } else {
    race.absent += fmt::format("Your {0} joins the race once ./workshop check {0}.{1} passes.\n",
                               exercise, last_stage);
  }
}

Race parse_race(const Invocation& invocation) {
  Race race;
  race.programs = invocation.programs;
  app::CommandLine command_line{"unblock race", "Runs the steps one at a time, and compares them."};
  command_line.option("--steps", "1,2", "Only these steps",
                      [&](const std::string& text) { race.steps = parse_steps(text); });
  bool has_own_work = false;
  command_line.flag("--mine", has_own_work, "Add your own loop and runtime, from the exercises");
  command_line.choice("--round", round_names, race.round, "Only this round");
  command_line.option("--html", "FILE", "Also write a page that replays the race",
                      [&](const std::string& name) { race.page = page_file(name); });
  for (const auto add : {app::add_topic, app::add_source_options, app::add_history_options,
                         app::add_connection_limit}) {
    add(command_line, race.options);
  }
  command_line.parse(invocation.argc, invocation.argv);
  if (has_own_work) {
    enter(race, own_loop, "loop", 8);
    enter(race, own_runtime, "runtime", 9);
  }
  try {
    news::make_sources(race.options.listings, race.options.topic);
    app::check_files_differ(race.options.stored_files(), {race.page});
  } catch (const std::invalid_argument& error) {
    command_line.refuse(error.what());
  }
  return race;
}

void print(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

// Returns the exit status so far: 0, 1 after a failure that was not staged, or 2 for wrong usage.
int run_round(const Race& race, const Round& round, std::map<int, Result>& results,
              TraceGroup& group) {
  const Runner runner{round.sources};
  const process::ScratchFolder scratch;
  const std::filesystem::path trace = scratch.path() / "trace.json";
  std::vector<std::string> options = round.options;
  if (race.page) options.insert(options.begin(), {"--trace", trace});
  int status = 0;
  for (const int step : race.steps) {
    if (caught_signal != 0) return 1;
    const Result& result = results[step] = runner.run(race.programs / step_program(step), options);
    if (caught_signal != 0) return 1;
    if (result.outcome.status == app::usage_status) {
      fmt::print(stderr, "{}\n", result.complaint());
      return app::usage_status;
    }
    print(row(step, result));
    if (race.page && result.stats) {
      group.traces.push_back(load_trace(trace));
      group.traces.back().process = {result.outcome.wall, result.outcome.cpu};
    }
    const bool is_as_staged = round.stages_a_failure && result.outcome.status == 1 &&
                              result.stats && result.stats->error != "internal";
    if (result.outcome.status != 0 && !is_as_staged) {
      fmt::print(stderr, "    {}\n", result.complaint());
      status = 1;
    }
  }
  return status;
}

int run_race(const Race& race) {
  const newsroom::Newsroom newsroom;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) std::signal(signal, on_signal);
  const bool in_colour = terminal::wants_colour(STDOUT_FILENO);
  Results results;
  std::vector<TraceGroup> groups;
  int status = 0;
  std::optional<app::Seconds> healthy_time;
  for (std::size_t number = 0; number < round_names.size(); ++number) {
    const Round round = make_rounds(race.options, newsroom, healthy_time).at(number);
    if (!race.round.empty() && race.round != round.name) continue;
    print(fmt::format("{} {}\n{}", terminal::paint(round.title, terminal::Colour::bold, in_colour),
                      round.story, row_heading()));
    TraceGroup group{round.name, round.title.substr(0, round.title.find('.'))};
    status = std::max(status, run_round(race, round, results[round.name], group));
    if (!group.traces.empty()) groups.push_back(std::move(group));
    if (status == app::usage_status || caught_signal != 0) return status;
    if (number == 0) healthy_time = results[round.name].rbegin()->second.outcome.wall;
    print("\n");
  }
  print(final_table(results, in_colour) + race.absent);
  if (!groups.empty()) {
    write_replay(groups, *race.page);
    print(
        "\nWrote the replay. Open it in a browser. The times above are of whole processes, and "
        "include\nwriting the traces. Its charts go only from the first request to the last "
        "result.\n");
  }
  return status;
}

}  // namespace

int race_command(const Invocation& invocation) {
  const int status = run_race(parse_race(invocation));
  if (caught_signal != 0) {
    std::signal(caught_signal, SIG_DFL);
    std::raise(caught_signal);
  }
  return status;
}
