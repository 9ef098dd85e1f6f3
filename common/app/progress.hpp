// The live line on standard error that says what the sources are doing.
#pragma once

#include <atomic>

#include "trace/recording.hpp"

namespace app {

class ProgressLine {
 public:
  ProgressLine();

  // Cheap enough to call in every turn: it draws only on a terminal, and only every so often.
  void draw(const trace::Recording& recording);
  // Any thread may call it.
  void erase();

 private:
  bool is_wanted_;
  std::atomic<bool> is_showing_ = false;
  trace::Time next_draw_{};
  std::size_t frame_ = 0;
};

}  // namespace app
