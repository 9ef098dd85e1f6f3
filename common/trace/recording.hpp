// The recording of a run, which is where the calls in trace.hpp and callbacks.hpp end up.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "trace/run.hpp"

namespace trace {

enum class Detail {
  timeline,  // Phases, sleeps and counts.
  replay,    // Also each event, and the loop's callbacks, unless memory runs short.
};

// There is at most one at a time. The thread that makes it is "the main thread".
class Recording {
 public:
  static constexpr std::size_t max_sleeps = 16'384;

  Recording(std::string program, const std::vector<std::string>& source_names, Detail detail);
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording();

  // Any thread may call the rest.

  void fail(Lane lane, std::string_view kind, Line line = {});
  // An error of this kind has ended the whole run.
  void give_up(std::string_view kind, Line line = {});
  // The phase that each lane is in now.
  std::vector<Phase> phases() const;
  Time elapsed() const;
  // The run so far, with whatever is still going on ended now. It takes the events away, since they
  // are too large to copy, and no more are recorded.
  Run finish();
};

}  // namespace trace
