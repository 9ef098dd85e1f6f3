// The aggregator's options, in groups, since other programs take some of them too.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/command_line.hpp"
#include "history/history.hpp"
#include "news/source.hpp"
#include "newsroom/newsroom.hpp"

namespace app {

using Seconds = std::chrono::duration<double>;

inline constexpr Seconds default_timeout{30};

struct Options {
  std::string topic;

  std::vector<news::Listing> listings;  // With none, the newsroom answers.
  std::vector<std::filesystem::path> source_lists;
  std::string scenario = "healthy";
  double slow = 1;
  std::optional<Seconds> timeout;

  history::Settings history;

  std::size_t max_connections = 1000;
  bool json = false;
  std::optional<std::filesystem::path> trace_file;
  std::optional<std::filesystem::path> stats_file;

  // The source lists and the history, which no output may overwrite.
  std::vector<std::filesystem::path> stored_files() const;
  Seconds timeout_or_default() const { return timeout.value_or(default_timeout); }
};

// TOPIC
void add_topic(CommandLine& command_line, Options& options);
// --source, --sources, --slow and --timeout
void add_source_options(CommandLine& command_line, Options& options);
// --scenario
void add_scenario(CommandLine& command_line, Options& options);
// --history and --history-delay
void add_history_options(CommandLine& command_line, Options& options);
// --history-delay alone
void add_history_delay(CommandLine& command_line, Options& options);
// --max-connections
void add_connection_limit(CommandLine& command_line, Options& options);
// --json, --trace and --stats
void add_output_options(CommandLine& command_line, Options& options);

// Starts the newsroom if no source was given, raises the limit on descriptors, and fits
// max_connections within it. Returns that limit. It may fork, so call it before any thread starts.
std::size_t prepare_sources(Options& options, std::optional<newsroom::Newsroom>& newsroom);

}  // namespace app
