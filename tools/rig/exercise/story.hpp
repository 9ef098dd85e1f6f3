// What a trial tells, with what the answer prints at its place among that. Only the end is kept.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

namespace check {

class Story {
 public:
  // It begins each line that a check tells. Any other line was printed.
  static constexpr char told_mark = '\x1e';

  // Takes the trial's output, in pieces of any size.
  void add(std::string_view bytes);

  std::string told() const;
  // For the learner.
  std::string last_lines() const;
  // From the first line of a sanitizer's report on, if it ended in one.
  const std::string& report() const { return report_; }

 private:
  struct StoryLine {
    std::string text;
    bool is_told;
    std::size_t left_out_before = 0;
  };

  void skip_flood(std::string_view& bytes);
  void end_line();

  std::deque<StoryLine> lines_;
  StoryLine open_{"", false};
  std::size_t printed_in_a_row_ = 0;
  std::string report_;
};

}  // namespace check
