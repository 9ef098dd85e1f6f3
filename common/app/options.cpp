// Each option's name, help and range.
#include "app/options.hpp"

#include <algorithm>
#include <stdexcept>

#include "app/outputs.hpp"
#include "net/descriptor_limit.hpp"

namespace app {
namespace {

constexpr double hour_in_ms = 3'600'000;

void add_listings(Options& options, const std::vector<news::Listing>& more) {
  options.listings.insert(options.listings.end(), more.begin(), more.end());
  if (options.listings.size() > news::max_sources) {
    throw std::invalid_argument{"more than 10,000 sources in all"};
  }
}

}  // namespace

std::vector<std::filesystem::path> Options::stored_files() const {
  std::vector<std::filesystem::path> files = source_lists;
  if (history.file) files.push_back(*history.file);
  return files;
}

void add_topic(CommandLine& command_line, Options& options) {
  command_line.option("TOPIC", "", "What to search for; with none, every article is kept",
                      [&](const std::string& text) { options.topic = text; });
}

void add_source_options(CommandLine& command_line, Options& options) {
  command_line.option(
      "--source", "[NAME=]URL", "A feed; repeatable; %s in the URL is the topic",
      [&](const std::string& text) { add_listings(options, {news::parse_listing(text)}); });
  command_line.option("--sources", "FILE", "An OPML export, or one [NAME=]URL a line",
                      [&](const std::string& file) {
                        const auto warn = [&](const std::string& what) { command_line.warn(what); };
                        add_listings(options, news::read_source_list(file, warn));
                        options.source_lists.emplace_back(file);
                      });
  command_line.option("--slow", "FACTOR", "Multiply the bundled newsroom's delays",
                      [&](const std::string& text) { options.slow = parse_number(text, 0, 1000); });
  command_line.option("--timeout", "SECONDS", "For each source at step 6; before it, for the run",
                      [&](const std::string& text) { options.timeout = parse_duration(text); });
}

void add_scenario(CommandLine& command_line, Options& options) {
  command_line.choice("--scenario", {"healthy", "outage", "silent"}, options.scenario,
                      "How the bundled newsroom behaves");
}

void add_history_options(CommandLine& command_line, Options& options) {
  command_line.option("--history", "FILE", "Record the search in this SQLite file",
                      [&](const std::string& file) { options.history.file = file; });
  add_history_delay(command_line, options);
}

void add_history_delay(CommandLine& command_line, Options& options) {
  command_line.option("--history-delay", "MS", "Make each source's insert this much slower",
                      [&](const std::string& text) {
                        options.history.delay = Seconds{parse_number(text, 0, hour_in_ms) / 1000};
                      });
}

void add_connection_limit(CommandLine& command_line, Options& options) {
  command_line.option("--max-connections", "N", "Sources in flight at once, at step 6 (1000)",
                      [&](const std::string& text) {
                        options.max_connections = parse_count(text, 1, 1'000'000'000);
                      });
}

void add_output_options(CommandLine& command_line, Options& options) {
  command_line.flag("--json", options.json, "Print the report as JSON, and nothing else");
  command_line.option("--trace", "FILE", "Write the run in the Trace Event format",
                      [&](const std::string& file) { options.trace_file = writable_file(file); });
  command_line.option("--stats", "FILE", "Write the run's times and counts as JSON",
                      [&](const std::string& file) { options.stats_file = writable_file(file); });
}

std::size_t prepare_sources(Options& options, std::optional<newsroom::Newsroom>& newsroom) {
  if (options.listings.empty()) {
    auto scenario = newsroom::Scenario::healthy;
    if (options.scenario == "outage") scenario = newsroom::Scenario::outage;
    if (options.scenario == "silent") scenario = newsroom::Scenario::silent;
    options.listings = newsroom.emplace().agencies(scenario, options.slow);
  }
  const std::size_t limit = net::raise_descriptor_limit(3 * options.listings.size() + 32);
  options.max_connections = std::min(options.max_connections, net::fetches_within(limit));
  return limit;
}

}  // namespace app
