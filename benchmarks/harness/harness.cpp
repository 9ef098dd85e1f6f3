// Google Benchmark runs the rounds, in a random order, and writes the JSON.
#include "harness/harness.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "app/command_line.hpp"
#include "app/outputs.hpp"
#include "harness/table.hpp"
#include "terminal/colour.hpp"

namespace bench {
namespace {

std::vector<std::pair<std::string, std::function<Sample()>>> benchmarks;

// The table is drawn from the samples, when all are in.
struct SilentReporter : benchmark::BenchmarkReporter {
  bool ReportContext(const Context&) override { return true; }
  void ReportRuns(const std::vector<Run>&) override {}
};

struct Progress {
  void show(const std::string& name) {
    ++started;
    if (is_live) {
      fmt::print(stderr, "\r\x1b[K{} of {}: {}", started, total, name);
    } else if (10 * started / total > 10 * (started - 1) / total) {
      fmt::print(stderr, "{} of {}\n", started, total);
    }
  }

  std::size_t total;
  std::size_t started = 0;
  bool is_live = terminal::is_interactive(STDERR_FILENO);
};

void take_sample(benchmark::State& state, const std::function<Sample()>& measure, Row& row) {
  while (state.KeepRunning()) {
    try {
      const Sample& sample = row.samples.emplace_back(measure());
      state.SetIterationTime(sample.time.count());
      for (const auto& [counter, value] : sample.counters) state.counters[counter] = value;
    } catch (const std::exception& error) {
      row.failure = error.what();
      state.SkipWithError(error.what());
    }
  }
}

void register_once([[maybe_unused]] const std::string& name, [[maybe_unused]] const auto& body) {
#ifndef __clang_analyzer__  // It sees a leak in the library's header, out of NOLINT's reach.
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
#endif
}

// Returns Google Benchmark's own flags for what was asked, and drops the benchmarks that were not.
std::vector<std::string> parse(int argc, char** argv, const Suite& suite, std::size_t& rounds) {
  std::vector<std::string> flags{argv[0], "--benchmark_enable_random_interleaving=true"};
  app::CommandLine command_line{"bench " + suite.name, suite.description};
  command_line.option("--json", "FILE", "Also write Google Benchmark's JSON",
                      [&](const std::string& file) {
                        flags.push_back("--benchmark_out=" + app::writable_file(file).string());
                      });
  command_line.option("--rounds", "N", fmt::format("Samples of each ({})", rounds),
                      [&](const std::string& text) { rounds = app::parse_count(text, 1, 1000); });
  command_line.option(
      "--only", "TEXT", "Only those with this in their names", [&](const std::string& text) {
        std::erase_if(benchmarks,
                      [&](const auto& each) { return each.first.find(text) == std::string::npos; });
        if (benchmarks.empty()) throw std::invalid_argument{"none is so named"};
      });
  command_line.option(
      "--skip", "TEXT", "Not those with this in their names", [&](const std::string& text) {
        std::erase_if(benchmarks,
                      [&](const auto& each) { return each.first.find(text) != std::string::npos; });
      });
  command_line.parse(argc, argv);
  flags.push_back(fmt::format("--benchmark_repetitions={}", rounds));
  return flags;
}

}  // namespace

void add(const std::string& name, const std::function<Sample()>& measure) {
  benchmarks.emplace_back(name, measure);
}

int run(int argc, char** argv, const Suite& suite) {
  std::size_t rounds = suite.rounds;
  std::vector<std::string> flags = parse(argc, argv, suite, rounds);
  std::vector<char*> words(flags.size());
  std::transform(flags.begin(), flags.end(), words.begin(), [](auto& flag) { return flag.data(); });
  int count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data());

  Progress progress{benchmarks.size() * rounds};
  std::vector<Row> rows(benchmarks.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].name = benchmarks[i].first;
    const auto body = [&, i](benchmark::State& state) {
      progress.show(rows[i].name);
      take_sample(state, benchmarks[i].second, rows[i]);
    };
    register_once(rows[i].name, body);
  }
  SilentReporter silent;
  benchmark::RunSpecifiedBenchmarks(&silent);
  benchmark::Shutdown();
  if (progress.is_live) fmt::print(stderr, "\r\x1b[K");

  fmt::print("{}\nMedians of {} interleaved rounds.\n{}{}", suite.description, rounds,
             draw_table(rows, suite), draw_claims(rows, suite.claims));
  return std::any_of(rows.begin(), rows.end(), [](const Row& row) { return row.failure; }) ? 1 : 0;
}

Figure figure_after(const std::string& label, const std::string& report) {
  const std::size_t start = report.find(label);
  require(start != std::string::npos, "there is no '" + label + "' in: " + report);
  const std::string text = report.substr(start + label.size());
  std::size_t length = 0;
  const double value = std::stod(text, &length);
  return {value, text.substr(length)};
}

}  // namespace bench
