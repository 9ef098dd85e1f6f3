// What a program tells the trace about itself. With no recording under way, each call does nothing.
#pragma once

#include <cstddef>
#include <optional>
#include <source_location>
#include <string_view>

namespace trace {

// A source's row in the timeline: its position among the sources, from 0.
using Lane = int;
inline constexpr Lane no_lane = -1;

// The line of the program that caused an event. Line{} is none.
using Line = std::source_location;

enum class Phase { connecting, waiting, receiving, recording, idle };

// From now on, `lane` is in this phase. Any thread may call it.
void enter(Lane lane, Phase phase, Line line = {});

// The main thread now works for `lane`. What it queues or watches belongs to that lane.
void turn_to(Lane lane);
// It now works for no lane, and the callback that is running draws the progress line.
void turn_to_progress();
// The lane that it last turned to. On any other thread, none.
Lane current_lane();

// For a descriptor that is watched for all the sources. The name must be a literal.
void name_descriptor(int fd, std::string_view name);

// Something that the main thread has just done for `lane`, such as "received" and a byte count.
void did(Lane lane, std::string_view what, std::size_t bytes = 0, Line line = {});

// The recv() three lines above has found nothing. These are counted, not listed.
void empty_read(Line line = Line::current());

// The main thread is blocked in `call` for as long as this object lives, and at most for
// `timeout_ms` unless that is negative. On any other thread it does nothing. The replay lights
// `line`, or else the one below this object's, where the call should be.
class Asleep {
 public:
  explicit Asleep(std::string_view call, int timeout_ms = -1, std::optional<Line> line = {},
                  Line own_line = Line::current());
  Asleep(const Asleep&) = delete;
  Asleep& operator=(const Asleep&) = delete;
  ~Asleep();

 private:
  bool is_recorded_;
};

// Define one in a file that waits on behalf of others. The replay then lights that file's callers.
struct GoBetween {
  explicit GoBetween(Line line = Line::current());
  static bool has(Line line);
};

}  // namespace trace
