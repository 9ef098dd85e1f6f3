// Runs one of the real programs on a list of sources, and collects its figures.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/stats.hpp"
#include "news/source.hpp"
#include "process/process.hpp"
#include "process/scratch_folder.hpp"

inline constexpr std::array<std::string_view, 6> step_names{"blocking",  "nonblocking", "loop",
                                                            "callbacks", "errors",      "reactor"};

// A learner's own loop and runtime race as two more steps.
inline constexpr int own_loop = 7;
inline constexpr int own_runtime = 8;

// "step03_loop" for 3.
std::string step_program(int step);

struct Result {
  process::Outcome outcome;
  std::optional<app::Stats> stats;  // Missing if it crashed.

  // Why it failed, in one line.
  std::string complaint() const;
};

class Runner {
 public:
  explicit Runner(const std::vector<news::Listing>& sources);

  Result run(const std::filesystem::path& program, const std::vector<std::string>& options) const;
  // Kills the program that is being run, if there is one. A signal handler may call it.
  static void interrupt();

 private:
  process::ScratchFolder scratch_;
  std::filesystem::path list_;
};
