// What every benchmark program shares: interleaved rounds, progress, and a table of medians.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

using Seconds = std::chrono::duration<double>;

// One measurement. A benchmark times itself, so that setting up is left out.
struct Sample {
  Seconds time{};
  std::map<std::string, double> counters = {};
};

// A counter's place in the table.
struct Column {
  std::string counter;
  std::string heading;
  int decimals = 0;
};

// Gives the median of a row's counter, or of its `time_ms`.
using Median = std::function<double(const std::string& row, const std::string& counter)>;

// Something that the course says, as a ratio that should lie from `least` to `most`.
struct Claim {
  std::string sentence;
  std::string ratio_in_words;
  std::function<double(const Median&)> ratio;
  double least = 0;
  double most = 0;
};

struct Suite {
  std::string name;
  std::string description;
  std::vector<Column> columns = {};
  // If there are any, each time is also shown as a ratio to the quickest of these contenders'.
  std::vector<std::string> baseline = {};
  int rounds = 13;
  std::vector<Claim> claims = {};
};

// `name` is WORK/CONTENDER[/SIZE...]. `measure` throws if any of its work has failed.
void add(const std::string& name, const std::function<Sample()>& measure);

// Reads the command line, runs what was added, and returns the exit status.
int run(int argc, char** argv, const Suite& suite);

inline Seconds time_of(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::steady_clock::now() - start;
}

// A failed fetch is quick, so nothing counts until it has been checked.
inline void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error{otherwise};
}

struct Figure {
  double value = 0;
  std::string rest;  // What follows it, such as its unit.
};

// The number that follows `label` in another program's report.
Figure figure_after(const std::string& label, const std::string& report);

}  // namespace bench
