// Redraws one line in place.
#include "app/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "terminal/colour.hpp"

namespace app {

using trace::Phase;

constexpr const char* clear_line = "\r\x1b[K";

ProgressLine::ProgressLine() : is_wanted_{terminal::is_interactive(STDERR_FILENO)} {}

void ProgressLine::draw(const trace::Recording& recording) {
  trace::turn_to_progress();
  if (!is_wanted_ || recording.elapsed() < next_draw_) return;
  const trace::Time now = recording.elapsed();
  next_draw_ = now + std::chrono::milliseconds{80};

  constexpr std::string_view spinner = "|/-\\";
  std::string line = fmt::format("{} {:.1f} s", spinner[frame_++ % spinner.size()],
                                 std::chrono::duration<double>{now}.count());
  const std::vector<Phase> phases = recording.phases();
  for (const Phase phase :
       {Phase::connecting, Phase::waiting, Phase::receiving, Phase::recording}) {
    const auto count = std::count(phases.begin(), phases.end(), phase);
    if (count > 0) line += fmt::format("  {} {}", count, name_of(phase));
  }
  std::fputs((clear_line + line).c_str(), stderr);
  is_showing_ = true;
}

void ProgressLine::erase() {
  if (is_showing_.exchange(false)) std::fputs(clear_line, stderr);
}

}  // namespace app
