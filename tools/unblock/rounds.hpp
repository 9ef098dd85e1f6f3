// The four rounds of the race, and how each is staged.
#pragma once

#include <string>
#include <vector>

#include "app/options.hpp"
#include "newsroom/newsroom.hpp"

inline const std::vector<std::string> round_names{"healthy", "slow-database", "outage", "silent"};

struct Round {
  std::string name;
  std::string title;
  std::string story;
  std::vector<news::Listing> sources;
  std::vector<std::string> options;  // For each step.
  bool stages_a_failure = false;
};

// On the newsroom's agencies, or on the sources in `options`, which one of its agencies then joins
// in order to fail. `healthy_time` is how long those took when all was well, if that is known.
std::vector<Round> make_rounds(const app::Options& options, const newsroom::Newsroom& newsroom,
                               std::optional<app::Seconds> healthy_time);
