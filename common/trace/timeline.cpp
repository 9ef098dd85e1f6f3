// Cuts a run into equal slices of time, and chooses a character for each row in each slice.
#include "trace/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "terminal/colour.hpp"
#include "terminal/text.hpp"
#include "trace/labels.hpp"

namespace trace {
namespace {

using terminal::Colour;

constexpr std::size_t slices = 56;
constexpr std::size_t max_rows = 25;

struct Mark {
  std::string_view glyph;
  std::string_view meaning;
  Colour colour;
};

// The first five are in the order of Phase.
enum Cell : std::size_t { blank = 4, failed, busy, dozing, asleep };
constexpr std::array<Mark, 9> marks{{
    {"+", "connecting", Colour::yellow},
    {"·", "waiting", Colour::dim},
    {"█", "receiving", Colour::green},
    {"▒", "recording", Colour::blue},
    {" ", "", Colour::dim},
    {"x", "failed", Colour::red},
    {"#", "busy", Colour::red},
    {"=", "partly busy", Colour::yellow},
    {"_", "asleep", Colour::cyan},
}};
using Bar = std::array<std::size_t, slices>;

std::size_t slice_at(Time time, Time wall) {
  const double fraction = std::chrono::duration<double>{time} / std::max(wall, Time{1});
  return std::min(slices - 1, static_cast<std::size_t>(fraction * slices));
}

Bar source_bar(const SourceRecord& source, Time wall) {
  Bar bar;
  bar.fill(blank);
  for (const Span& span : source.spans) {
    std::fill(&bar.at(slice_at(span.begin, wall)), &bar.at(slice_at(span.end, wall)) + 1,
              static_cast<std::size_t>(span.phase));
  }
  if (source.failure) bar.at(slice_at(source.failure->when, wall)) = failed;
  return bar;
}

// In each slice: a failure if there is one, or else what most of those at work are doing.
Bar group_bar(std::span<const SourceRecord> group, Time wall) {
  std::array<std::array<std::size_t, marks.size()>, slices> votes{};
  for (const SourceRecord& source : group) {
    const Bar bar = source_bar(source, wall);
    for (std::size_t slice = 0; slice < slices; ++slice) ++votes.at(slice).at(bar.at(slice));
  }
  Bar bar;
  std::transform(votes.begin(), votes.end(), bar.begin(), [](const auto& count) -> std::size_t {
    if (count[failed] > 0) return failed;
    const auto most = std::max_element(count.begin(), count.begin() + blank);
    return *most > 0 ? static_cast<std::size_t>(most - count.begin()) : blank;
  });
  return bar;
}

Bar program_bar(const Run& run) {
  const double width = static_cast<double>(std::max(run.wall, Time{1}).count()) / slices;
  std::array<double, slices> slept{};
  for (const Sleep& sleep : run.sleeps) {
    const double begin = static_cast<double>(sleep.begin.count()) / width;
    const double end = static_cast<double>(sleep.end.count()) / width;
    if (end <= begin) continue;
    const double share = std::chrono::duration<double>{sleep.asleep} / (sleep.end - sleep.begin);
    for (auto slice = slice_at(sleep.begin, run.wall); slice <= slice_at(sleep.end, run.wall);
         ++slice) {
      const auto left = static_cast<double>(slice);
      slept.at(slice) += share * (std::min(end, left + 1) - std::max(begin, left));
    }
  }
  Bar bar;
  std::transform(slept.begin(), slept.end(), bar.begin(), [](double fraction) {
    if (fraction > 0.9) return asleep;
    return fraction > 0.1 ? dozing : busy;
  });
  return bar;
}

// What stands to the right of a bar: when its last source ended, or what went wrong.
std::string outcome(std::span<const SourceRecord> group) {
  Time end{};
  std::size_t failures = 0;
  for (const SourceRecord& source : group) {
    if (!source.spans.empty()) end = std::max(end, source.spans.back().end);
    if (source.failure) ++failures;
  }
  if (failures == 0) return format_time(end);
  return group.size() == 1 ? group[0].failure->kind : fmt::format("{} failed", failures);
}

std::string row(std::string_view name, const Bar& bar, std::string_view note, bool in_colour) {
  std::string line = terminal::fit(name, label_width) + " ";
  for (const std::size_t cell : bar) {
    line += terminal::paint(marks.at(cell).glyph, marks.at(cell).colour, in_colour);
  }
  return line + (note.empty() ? "" : fmt::format(" {:>10}", note)) + "\n";
}

std::string legend(std::span<const Mark> part, bool in_colour) {
  std::string line(label_width - 1, ' ');
  for (const Mark& mark : part) {
    if (mark.meaning.empty()) continue;
    line +=
        fmt::format("  {} {}", terminal::paint(mark.glyph, mark.colour, in_colour), mark.meaning);
  }
  return line + "\n";
}

}  // namespace

std::string draw_timeline(const Run& run, bool in_colour) {
  std::string chart =
      fmt::format("{:{}} 0{:>{}}\n", "", label_width, format_time(run.wall), slices - 1);
  const std::span<const SourceRecord> sources{run.sources};
  std::vector<std::string> names;
  names.reserve(sources.size());
  for (const SourceRecord& source : sources) names.push_back(source.name);
  names = labels_for(std::move(names));
  const std::size_t per_row = (sources.size() + max_rows - 1) / max_rows;
  for (std::size_t first = 0; first < sources.size(); first += per_row) {
    const auto group = sources.subspan(first, std::min(per_row, sources.size() - first));
    const std::string name =
        group.size() == 1 ? names[first] : fmt::format("{}-{}", first + 1, first + group.size());
    chart += row(name, group_bar(group, run.wall), outcome(group), in_colour);
  }
  chart += row("the program", program_bar(run), "", in_colour) + "\n";
  chart += legend(std::span{marks}.first(busy), in_colour);
  chart += legend(std::span{marks}.subspan(busy), in_colour);
  if (per_row > 1) {
    chart += fmt::format("{:{}} a row is {} sources, and shows what most of them are doing\n", "",
                         label_width, per_row);
  }
  return chart + fmt::format("\nwall time {}, CPU time {}, reads that found nothing {}\n",
                             format_time(run.wall), format_time(run.cpu),
                             fmt::group_digits(run.empty_reads));
}

std::string format_time(std::chrono::duration<double, std::milli> time) {
  const double ms = time.count();
  if (ms >= 9999.5) return fmt::format("{:.1f} s", ms / 1000);
  return fmt::format("{:.{}f} ms", ms, ms < 9.95 ? 1 : 0);
}

}  // namespace trace
