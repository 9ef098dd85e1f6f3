// Benchmarks' samples as a table, and as verdicts on claims.
#pragma once

#include <optional>

#include "harness/harness.hpp"

namespace bench {

struct Row {
  std::string name;
  std::vector<Sample> samples;
  std::optional<std::string> failure;
};

// Neighbouring rows that differ only in their contender form a group, with a heading.
std::string draw_table(const std::vector<Row>& rows, const Suite& suite);

// Each claim, its ratio and whether it held. One whose rows failed or did not run is not measured.
std::string draw_claims(const std::vector<Row>& rows, const std::vector<Claim>& claims);

}  // namespace bench
