// However much an answer prints, this takes little memory, and the check's own lines stay in sight.
#include "exercise/story.hpp"

#include <algorithm>
#include <utility>

#include "exercise/sanitizer_report.hpp"
#include "terminal/text.hpp"

namespace check {

constexpr std::size_t lines_kept = 1000;
constexpr std::size_t lines_shown = 50;
constexpr std::size_t most_printed_in_a_row = 12;
constexpr std::size_t longest_line = 1000;
constexpr std::size_t longest_report = 1 << 20;

// Line by line, reading a flood would take several times as long as printing it.
void Story::skip_flood(std::string_view& bytes) {
  if (open_.is_told || bytes.find(told_mark) != std::string_view::npos) return;
  if (report_.size() >= longest_report) bytes = {};
  if (!report_.empty() || begins_a_report(open_.text + std::string{bytes})) return;
  std::size_t cut = bytes.size();
  for (std::size_t kept = 0; kept <= most_printed_in_a_row; ++kept) {
    cut = bytes.substr(0, cut).rfind('\n');
    if (cut == std::string_view::npos) return;
  }
  open_.text.clear();
  open_.left_out_before += std::count(bytes.begin(), bytes.begin() + cut + 1, '\n');
  bytes.remove_prefix(cut + 1);
}

void Story::add(std::string_view bytes) {
  skip_flood(bytes);
  while (!bytes.empty()) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    const std::string_view piece = line.substr(0, line.find(told_mark));
    open_.text += piece.substr(0, longest_line - open_.text.size());
    if (piece.size() == bytes.size()) return;
    const bool is_mark = piece.size() < line.size();
    if (!is_mark || !open_.text.empty()) end_line();
    open_.is_told = is_mark;
    bytes.remove_prefix(piece.size() + 1);
  }
}

void Story::end_line() {
  StoryLine line = std::exchange(open_, {"", false});
  if (line.is_told) {
    report_.clear();  // It only looked like one.
    printed_in_a_row_ = 0;
  } else if (!report_.empty() || begins_a_report(line.text)) {
    if (report_.size() < longest_report) report_ += line.text + '\n';
    return;
  } else if (line.text.empty() || leads_up_to_a_report(line.text)) {
    return;
  } else if (++printed_in_a_row_ > most_printed_in_a_row) {
    const auto oldest = lines_.end() - most_printed_in_a_row;
    oldest[1].left_out_before += oldest->left_out_before + 1;
    lines_.erase(oldest);
  }
  lines_.push_back(std::move(line));
  if (lines_.size() > lines_kept) lines_.pop_front();
}

std::string Story::told() const {
  std::string text;
  for (const StoryLine& line : lines_) {
    if (line.is_told) text += "    " + line.text + '\n';
  }
  return text;
}

std::string Story::last_lines() const {
  const std::size_t first = lines_.size() - std::min(lines_.size(), lines_shown);
  std::string text = first > 0 ? "    ...\n" : "";
  for (std::size_t i = first; i < lines_.size(); ++i) {
    const StoryLine& line = lines_[i];
    if (line.left_out_before > 0) {
      text += "    (it prints " + std::to_string(line.left_out_before) + " lines, and then:)\n";
    }
    text += (line.is_told ? "    " : "    it prints: ") + terminal::printable(line.text) + '\n';
  }
  return text;
}

}  // namespace check
