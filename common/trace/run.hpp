// What is known of a run once it has been recorded.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "trace/trace.hpp"

namespace trace {

// Since the recording began.
using Time = std::chrono::nanoseconds;

struct Span {
  Phase phase;
  Time begin;
  Time end;
};

struct Failure {
  std::string kind;
  Time when;
};

struct SourceRecord {
  std::string name;
  std::vector<Span> spans = {};
  std::optional<Failure> failure = {};
};

// Very many sleeps are merged with their neighbours, so `asleep` may be less than the whole.
struct Sleep {
  Time begin;
  Time end;
  Time asleep;
};

// Return addresses, innermost first.
using Stack = std::vector<void*>;

// The three lists in which a loop holds callbacks, and a runtime's list of tasks.
enum class List { queue, watches, timers, tasks };
inline constexpr std::size_t list_count = 4;

enum class TaskState { waiting, ready, running };

// A callback that the loop is holding, or a task.
struct Callback {
  List list = List::queue;
  bool ahead = false;  // It is a next tick, which runs before the rest of the queue.
  int fd = -1;
  bool reads = false;
  bool writes = false;
  bool is_shared = false;  // The descriptor may have a reader and a writer.
  bool is_socket = false;
  Time delay{};
  bool repeats = false;
  Time due{};
  const std::type_info* type = nullptr;  // Each lambda has one of its own.
  std::size_t stack = 0;                 // Where it was handed over: a position in Run::stacks.
  Line line = {};                        // Instead, if a task's co_await did that.
  Lane lane = no_lane;
  std::string name = {};  // Of a task, or of a descriptor that is no source's.
  std::string waits_for = {};
  TaskState state = TaskState::waiting;
  bool runs_tasks = false;  // It is how a run queue gets its turn.
};

// A callback is in thousands of events, so they share it.
using SharedCallback = std::shared_ptr<Callback>;

// One list at one moment: how many callbacks it has, and the first few.
struct Snapshot {
  std::size_t count = 0;
  std::vector<SharedCallback> first;
};

enum class EventKind {
  did,
  phase,
  holds,
  drops,
  calls,
  spins,
  sleeps,
  fails,
  throws,
  gives_up,
  waits,
  wakes,
  resumes
};

// One stop in the replay, with the state of the loop just after it.
struct Event {
  EventKind kind;
  std::string what;
  Lane lane = no_lane;
  Line line = {};
  std::size_t stack = 0;  // If a loop made the event, its line is found from this stack.
  int line_offset = 0;    // From a line that only tells the trace of a system call, to that call.
  std::size_t count = 0;  // Bytes, or for a spin the visits that found nothing to do.
  int timeout_ms = -1;    // Of a sleep.
  bool on_helper_thread = false;
  Time begin{};
  Time end{};
  SharedCallback subject = {};  // The callback that the loop has taken or let go, or the task.
  SharedCallback running = {};  // On the main thread.
  std::array<std::shared_ptr<const Snapshot>, list_count> lists = {};  // By List.
};

struct Run {
  std::string program;  // As it was started, with its folder.
  std::string error;    // The kind of the one that ended the run, if one did.
  std::vector<SourceRecord> sources;
  std::vector<Sleep> sleeps;
  std::vector<Event> events;                          // Only under --trace.
  std::vector<Stack> stacks = std::vector<Stack>(1);  // Likewise. The first is empty.
  std::size_t events_left_out = 0;
  // The type of the callback that draws the progress line.
  const std::type_info* progress = nullptr;
  Time wall{};
  Time cpu{};
  std::size_t empty_reads = 0;
};

constexpr std::string_view name_of(Phase phase) {
  constexpr std::array names{"connecting", "waiting", "receiving", "recording", "idle"};
  return names.at(static_cast<std::size_t>(phase));
}

}  // namespace trace
