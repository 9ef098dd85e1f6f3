// The stars in the table come from the figures. Only the last column is fixed.
#include "scoreboard.hpp"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "terminal/colour.hpp"
#include "trace/timeline.hpp"

namespace {

using trace::format_time;

enum class Figure { wall, cpu, news };

struct Column {
  std::string round;
  std::string_view above;
  std::string_view heading;
  Figure figure;
};

const std::array<Column, 5> columns{{
    {"healthy", "     all ", "time", Figure::wall},
    {"healthy", "is well  ", "CPU", Figure::cpu},
    {"slow-database", " slow db ", "time", Figure::wall},
    {"outage", "  outage ", "news", Figure::news},
    {"silent", "1 silent ", "news", Figure::news},
}};

constexpr std::array<std::string_view, 8> purposes{
    "(the start)", "time",           "structure",   "overlapped inserts",
    "survival",    "CPU, deadlines", "knowing how", "straight-line code"};

std::string label(int step) {
  if (step == own_loop) return "your loop    ";
  if (step == own_runtime) return "your runtime ";
  return fmt::format("{} {:<11}", step, step_names.at(step - 1));
}

std::size_t reported(const Result& result) {
  return result.stats ? result.stats->reported : 0;
}

std::string news_count(const Result& result) {
  if (!result.stats) return "crashed";
  if (reported(result) == 0) return "none";
  return fmt::format("{}/{}", reported(result), result.stats->sources);
}

std::string show(const Result& result, Figure figure) {
  if (figure == Figure::news) return news_count(result);
  if (reported(result) == 0) return "failed";  // Giving up is quick, and no achievement.
  return format_time(figure == Figure::wall ? result.outcome.wall : result.outcome.cpu);
}

bool is_clear_gain(const Result& result, const Result& before, Figure figure) {
  if (figure == Figure::news) return reported(result) > reported(before);
  if (reported(result) == 0 || reported(result) != reported(before)) return false;
  constexpr process::Seconds noise{0.1};
  // A spinning step's CPU time is whatever share it was given, so only a large fall means anything.
  const auto [now, then, factor] = figure == Figure::wall
                                       ? std::tuple{result.outcome.wall, before.outcome.wall, 0.8}
                                       : std::tuple{result.outcome.cpu, before.outcome.cpu, 0.3};
  return now < factor * then && now < then - noise;
}

}  // namespace

std::string row_heading() {
  return fmt::format("  {:<13}{:>10}{:>10}{:>14}{:>12}\n", "", "time", "CPU", "empty reads",
                     "news");
}

std::string row(int step, const Result& result) {
  const app::Stats stats = result.stats.value_or(app::Stats{});
  std::string line = fmt::format("  {}{:>10}{:>10}{:>14}{:>12}", label(step),
                                 format_time(result.outcome.wall), format_time(result.outcome.cpu),
                                 fmt::group_digits(stats.empty_reads), news_count(result));
  if (!stats.error.empty()) line += fmt::format("  {} error", stats.error);
  return line + "\n";
}

std::string final_table(const Results& results, bool in_colour) {
  std::vector<Column> shown;
  std::string above(13, ' ');
  std::string heading = fmt::format("{:<13}", "step");
  for (const Column& column : columns) {
    if (!results.contains(column.round)) continue;
    shown.push_back(column);
    above += column.above;
    heading += fmt::format("{:>8} ", column.heading);
  }
  above.erase(above.find_last_not_of(' ') + 1);
  std::string table = above + "\n" + heading + "  what it buys\n";

  const std::map<int, Result>& steps = results.begin()->second;
  int before = 0;
  for (const auto& [step, first_result] : steps) {
    table += label(step);
    for (const Column& column : shown) {
      const std::map<int, Result>& round = results.at(column.round);
      const bool gains =
          before > 0 && is_clear_gain(round.at(step), round.at(before), column.figure);
      const std::string cell =
          fmt::format("{:>8}{}", show(round.at(step), column.figure), gains ? '*' : ' ');
      table += terminal::paint(cell, terminal::Colour::green, in_colour && gains);
    }
    table += fmt::format("  {}\n", purposes.at(step - 1));
    before = step;
  }
  table += "\n* clearly better than the row above. News: sources that reached the report.\n";
  if (steps.contains(3)) {
    table += "Step 3 buys structure, not time: one loop that any kind of work can join.\n";
  }
  return table;
}
