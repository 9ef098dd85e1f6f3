// Puts the parts of common/ together, in the order that they need.
#include "app/search.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

#include "app/options.hpp"
#include "app/outputs.hpp"
#include "app/progress.hpp"
#include "app/stats.hpp"
#include "app/watchdog.hpp"
#include "net/address.hpp"
#include "news/report.hpp"
#include "process/memory.hpp"
#include "terminal/colour.hpp"
#include "terminal/text.hpp"
#include "trace/recording.hpp"
#include "trace/timeline.hpp"
#include "trace/trace_file.hpp"

namespace app {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

std::string kind_of(const std::exception& error) {
  if (const auto* known = dynamic_cast<const net::Error*>(&error)) {
    return std::string{name_of(known->kind())};
  }
  return dynamic_cast<const history::Error*>(&error) != nullptr ? "history" : "internal";
}

}  // namespace

struct Search::State {
  void start(Timeout meaning);
  void say(const std::string& message);
  void time_out(Seconds timeout);
  bool write_files(const trace::Run& run, Stats counts);

  std::string path;
  std::string program;
  Options options;
  // In the order in which they start. The newsroom forks, so it comes before any thread.
  std::optional<newsroom::Newsroom> newsroom;
  std::vector<news::Source> sources;
  std::optional<news::Report> report;
  std::optional<history::History> history;
  std::optional<trace::Recording> recording;
  ProgressLine progress;
  std::optional<Watchdog> watchdog;
  Stats stats;
};

void Search::State::start(Timeout meaning) {
  check_files_differ(options.stored_files(), {options.trace_file, options.stats_file});
  prepare_sources(options, newsroom);
  sources = news::make_sources(options.listings, options.topic);
  report.emplace(options.topic, sources);

  // The history is opened after every other check, so that a wrong command line creates no file.
  options.history.patience = std::min(options.history.patience, options.timeout_or_default());
  history.emplace(options.history, options.topic);

  std::vector<std::string> names;
  names.reserve(sources.size());
  for (const news::Source& source : sources) names.push_back(source.name);
  recording.emplace(path, names,
                    options.trace_file ? trace::Detail::replay : trace::Detail::timeline);
  trace::name_descriptor(history->fd(), "the database's pipe");
  net::block_on = [](const std::function<void()>& call, trace::Line line) {
    const trace::Asleep asleep{"getaddrinfo", -1, line};
    call();
  };

  if (meaning == Timeout::each_source) return;
  const std::size_t turns = meaning == Timeout::sum_of_sources ? sources.size() : 1;
  const Seconds timeout = options.timeout.value_or(default_timeout * turns);
  watchdog.emplace(timeout, [this, timeout] { time_out(timeout); });
}

void Search::State::say(const std::string& message) {
  progress.erase();
  std::fputs(fmt::format("{}: {}\n", program, terminal::printable(message)).c_str(), stderr);
}

// Runs on the watchdog's thread, so it must not touch the report or the stats.
void Search::State::time_out(Seconds timeout) {
  const std::vector<trace::Phase> phases = recording->phases();
  std::vector<trace::Lane> late;
  for (trace::Lane lane = 0; lane < std::ssize(phases); ++lane) {
    if (phases[lane] != trace::Phase::idle) late.push_back(lane);
  }
  std::string message = fmt::format("timeout: the run did not end within {} s", timeout.count());
  if (!late.empty()) {
    message += fmt::format("; {} was still {}", sources[late[0]].name, name_of(phases[late[0]]));
  }
  if (late.size() > 1) message += fmt::format(", and {} more had not ended", late.size() - 1);
  for (const trace::Lane lane : late) recording->fail(lane, "timeout");
  recording->give_up("timeout");
  write_files(recording->finish(), {.error = "timeout"});
  say(message);
}

bool Search::State::write_files(const trace::Run& run, Stats counts) {
  counts.wall_ms = Milliseconds{run.wall}.count();
  counts.cpu_ms = Milliseconds{run.cpu}.count();
  counts.empty_reads = run.empty_reads;
  counts.sources = sources.size();
  const auto write = [this](const std::optional<std::filesystem::path>& file, const auto& fill) {
    if (!file) return true;
    try {
      std::ofstream out{*file};
      fill(out);
      out.close();
      if (out) return true;
    } catch (const std::bad_alloc&) {
      errno = ENOMEM;
    }
    say(fmt::format("cannot write {}: {}", file->string(), std::generic_category().message(errno)));
    return false;
  };
  if (run.events.empty() && run.events_left_out > 0) {
    say("memory ran short, so the trace has the timeline but no events");
  }
  const bool has_trace = write(options.trace_file, [&](auto& out) { write_trace(run, out); });
  counts.peak_mib = process::own_peak_mib();
  return write(options.stats_file, [&](auto& out) { write_stats(counts, out); }) && has_trace;
}

Search::Search(int argc, char** argv, Timeout timeout,
               const std::function<void(CommandLine&)>& add_options)
    : state_{std::make_unique<State>()} {
  state_->path = argv[0];
  state_->program = std::filesystem::path{argv[0]}.filename();
  CommandLine command_line{state_->program, "Asks news agencies about a topic, all in one report."};
  for (const auto add : {add_topic, add_source_options, add_scenario, add_history_options,
                         add_connection_limit, add_output_options}) {
    add(command_line, state_->options);
  }
  if (add_options) add_options(command_line);
  command_line.parse(argc, argv);
  try {
    state_->start(timeout);
  } catch (const std::exception& error) {
    state_.reset();
    command_line.refuse(error.what());
  }
}

Search::~Search() = default;

const std::vector<news::Source>& Search::sources() const {
  return state_->sources;
}

history::History& Search::history() {
  return *state_->history;
}

std::chrono::nanoseconds Search::timeout() const {
  return std::chrono::round<std::chrono::nanoseconds>(state_->options.timeout_or_default());
}

std::size_t Search::max_connections() const {
  return state_->options.max_connections;
}

void Search::limit_connections(std::size_t most) {
  state_->options.max_connections = std::min(max_connections(), most);
}

void Search::add(const news::Source& source, news::Articles articles) {
  state_->report->add(source, std::move(articles));
  state_->stats.articles += state_->report->articles(source).size();
  ++state_->stats.reported;
}

void Search::add(const news::Source& source, const net::Error& error, trace::Line line) {
  state_->report->add(source, error);
  state_->recording->fail(source.request.lane, name_of(error.kind()), line);
  if (state_->stats.error.empty()) state_->stats.error = kind_of(error);
}

const news::Articles& Search::articles(const news::Source& source) const {
  return state_->report->articles(source);
}

void Search::complain(const std::exception& error) {
  state_->say(kind_of(error) + ": " + error.what());
  if (state_->stats.error.empty()) state_->stats.error = kind_of(error);
}

void Search::draw_progress() {
  state_->progress.draw(*state_->recording);
}

int Search::print_report() {
  // In a step that is being changed, a fetch may be lost. That must not pass for an empty feed.
  const std::size_t outcomes = state_->report->outcomes();
  if (outcomes != sources().size()) {
    return give_up(std::logic_error{
        fmt::format("{} sources gave {} answers or errors", sources().size(), outcomes)});
  }
  state_->watchdog.reset();
  state_->progress.erase();
  trace::Run run = state_->recording->finish();
  const bool has_files = state_->write_files(run, state_->stats);
  run.events = std::vector<trace::Event>{};  // The report may need their memory.

  const auto print = [](std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
  };
  if (state_->options.json) {
    state_->report->print_json(print);
  } else {
    const bool in_colour = terminal::wants_colour(STDOUT_FILENO);
    state_->report->print_headlines(print, in_colour);
    print("\n" + trace::draw_timeline(run, in_colour));
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    state_->say("cannot write the report: " + std::generic_category().message(errno));
    std::clearerr(stdout);  // Or it would be said again at the exit.
    return 1;
  }
  return has_files && state_->stats.error.empty() ? 0 : 1;
}

int Search::give_up(const std::exception& error, trace::Line line) {
  state_->watchdog.reset();
  const std::string kind = kind_of(error);
  const auto* failure = dynamic_cast<const net::Error*>(&error);
  // A socket's error names no source, so blame the one that the program was last working for.
  const trace::Lane lane =
      failure != nullptr ? failure->source().value_or(trace::current_lane()) : trace::no_lane;
  std::string culprit;
  if (lane != trace::no_lane) {
    state_->recording->fail(lane, kind, line);
    culprit = sources().at(lane).name + ": ";
  }
  state_->recording->give_up(kind, line);
  state_->write_files(state_->recording->finish(), {.error = kind});
  state_->say(culprit + kind + ": " + error.what());
  return 1;
}

}  // namespace app
