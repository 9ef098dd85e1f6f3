// Benchmarks' samples as a table.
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

}  // namespace bench
