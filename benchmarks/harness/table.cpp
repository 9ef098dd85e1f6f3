// Medians, and ratios within a group.
#include "harness/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace bench {
namespace {

std::string contender_of(const Row& row) {
  const std::string rest = row.name.substr(row.name.find('/') + 1);
  return rest.substr(0, rest.find('/'));
}

std::string group_of(const Row& row) {
  return std::string{row.name}.erase(row.name.find('/'), 1 + contender_of(row).size());
}

double median(const Row& row, const auto& figure) {
  std::vector<double> values(row.samples.size());
  std::transform(row.samples.begin(), row.samples.end(), values.begin(), figure);
  std::sort(values.begin(), values.end());
  return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

double median_ms(const Row& row) {
  return median(row, [](const Sample& sample) { return 1000 * sample.time.count(); });
}

double median_counter(const Row& row, const std::string& counter) {
  return median(row, [&](const Sample& sample) { return sample.counters.at(counter); });
}

std::optional<double> baseline_ms(std::span<const Row> group, const Suite& suite) {
  std::optional<double> quickest;
  for (const Row& row : group) {
    if (row.failure ||
        !std::count(suite.baseline.begin(), suite.baseline.end(), contender_of(row))) {
      continue;
    }
    quickest = std::min(median_ms(row), quickest.value_or(median_ms(row)));
  }
  return quickest;
}

std::string draw_group(std::span<const Row> group, const Suite& suite) {
  const std::optional<double> baseline = baseline_ms(group, suite);
  std::vector<Column> columns = suite.columns;
  std::erase_if(columns, [&](const Column& column) {
    return group[0].failure || !group[0].samples[0].counters.contains(column.counter);
  });
  std::string text =
      fmt::format("\n{:<24}{:>10}{}", group_of(group[0]), "time, ms", baseline ? "   ratio" : "");
  for (const Column& column : columns) text += fmt::format("{:>13}", column.heading);
  for (const Row& row : group) {
    text += fmt::format("\n  {:<22}", contender_of(row));
    if (row.failure) {
      text += "failed: " + *row.failure;
      continue;
    }
    text += fmt::format("{:>10.{}f}", median_ms(row), median_ms(row) < 10 ? 2 : 1);
    if (baseline) text += fmt::format("{:>8.2f}", median_ms(row) / *baseline);
    for (const Column& column : columns) {
      text += fmt::format("{:>13.{}f}", median_counter(row, column.counter), column.decimals);
    }
  }
  return text + "\n";
}

}  // namespace

std::string draw_table(const std::vector<Row>& rows, const Suite& suite) {
  std::string text;
  for (auto first = rows.begin(); first != rows.end();) {
    const auto last = std::find_if(
        first, rows.end(), [&](const Row& row) { return group_of(row) != group_of(*first); });
    text += draw_group({first, last}, suite);
    first = last;
  }
  return text;
}

std::string draw_claims(const std::vector<Row>& rows, const std::vector<Claim>& claims) {
  std::string text;
  for (const Claim& claim : claims) {
    bool is_measured = true;
    const double ratio = claim.ratio([&](const std::string& name, const std::string& counter) {
      const auto row = std::find_if(rows.begin(), rows.end(),
                                    [&](const Row& each) { return each.name == name; });
      if (row == rows.end() || row->failure) is_measured = false;
      if (!is_measured) return 1.0;
      return counter == "time_ms" ? median_ms(*row) : median_counter(*row, counter);
    });
    text += fmt::format("\n{}\n  ", claim.sentence);
    if (!is_measured) {
      text += "Not measured.\n";
      continue;
    }
    const bool has_held = ratio >= claim.least && ratio <= claim.most;
    text +=
        fmt::format("{}: {} is {:.2f}, and should be {}{}.\n", has_held ? "Held" : "DID NOT HOLD",
                    claim.ratio_in_words, ratio,
                    claim.least > 0 ? fmt::format("{} to ", claim.least) : "at most ", claim.most);
  }
  return text;
}

}  // namespace bench
