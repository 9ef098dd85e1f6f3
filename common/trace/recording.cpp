// The one recording's state, under one lock.
#include "trace/recording.hpp"

#include <sys/stat.h>

#include <atomic>
#include <cassert>
#include <ctime>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <utility>

#include "trace/callbacks.hpp"
#include "trace/journal.hpp"
#include "trace/tasks.hpp"

namespace trace {
namespace {

using Clock = std::chrono::steady_clock;
using Ticks = std::chrono::duration<std::clock_t, std::ratio<1, CLOCKS_PER_SEC>>;
using Lock = std::lock_guard<std::recursive_mutex>;

thread_local bool is_main_thread = false;

struct State {
  Time now() const { return Clock::now() - start; }
  bool has(Lane lane) const { return lane >= 0 && lane < std::ssize(phases); }

  // Calls `tell` with the journal, if there is one.
  void tell_journal(const auto& tell) {
    if (!journal) return;
    is_journal_in_use = true;
    try {
      tell(*journal, now());
    } catch (const std::bad_alloc&) {
      discard_events();
    }
    is_journal_in_use = false;
  }

  void log(Event event) {
    event.on_helper_thread = !is_main_thread;
    tell_journal([&](Journal& open, Time when) { open.add(std::move(event), when); });
  }

  void discard_events() {
    journal.reset();
    run.events_left_out += run.events.size() + 1;
    run.events = std::vector<Event>{};
  }

  // Ends the lane's open span, if any, and begins the next. Returns the phase that it has left.
  Phase change_phase(Lane lane, Phase phase, Time when) {
    std::vector<Span>& spans = run.sources[lane].spans;
    if (phases[lane] != Phase::idle) spans.back().end = when;
    if (phase != Phase::idle) spans.push_back({phase, when, when});
    return std::exchange(phases[lane], phase);
  }

  Clock::time_point start = Clock::now();
  std::clock_t cpu_at_start = std::clock();
  Run run;
  std::vector<Phase> phases;  // Unless it is idle, a lane's last span is still open.
  std::optional<Time> asleep_since;
  std::optional<Journal> journal;
  bool is_journal_in_use = false;
  std::map<int, std::string_view> descriptor_names;
};

std::recursive_mutex mutex;  // Whoever holds it may run out of memory, and so need it again.
std::optional<State> state;
std::atomic<bool> is_recording = false;
// Touched in every turn of a spinning loop, and so kept out from under the lock.
std::atomic<Lane> working_for = no_lane;
std::atomic<std::size_t> empty_reads = 0;

void tell_journal(const auto& tell) {
  const Lock lock{mutex};
  if (state) state->tell_journal(tell);
}

// When `new` fails anywhere, it calls this and tries again. The report matters more than a replay.
void free_memory() {
  const Lock lock{mutex};
  if (!state || !state->journal || state->is_journal_in_use) throw std::bad_alloc{};
  state->discard_events();
}

// Halves the list, and keeps how much of each stretch was sleep.
void merge_in_pairs(std::vector<Sleep>& sleeps) {
  for (std::size_t i = 0; i < sleeps.size() / 2; ++i) {
    const Sleep first = sleeps[2 * i];
    const Sleep second = sleeps[2 * i + 1];
    sleeps[i] = {first.begin, second.end, first.asleep + second.asleep};
  }
  sleeps.resize(sleeps.size() / 2);
}

bool is_socket(int fd) {
  struct stat about {};
  return ::fstat(fd, &about) == 0 && S_ISSOCK(about.st_mode);
}

// Runs a callback of the loop's, and tells the journal about it.
class Followed {
 public:
  Followed(std::function<void()> callback, Journal::Ticket ticket, Lane lane)
      : callback_{std::move(callback)}, ticket_{ticket}, lane_{lane} {}
  Followed(const Followed&) = delete;
  ~Followed() {
    tell_journal([&](Journal& journal, Time now) { journal.drop(ticket_, now); });
  }

  void call() {
    turn_to(lane_);
    const void* in_the_loop = __builtin_return_address(0);
    tell_journal(
        [&](Journal& journal, Time now) { journal.begin_call(ticket_, in_the_loop, now); });
    try {
      callback_();
    } catch (...) {
      tell_journal([](Journal& journal, Time now) { journal.end_call_by_throw(working_for, now); });
      throw;
    }
    tell_journal([](Journal& journal, Time now) { journal.end_call(now); });
  }

 private:
  std::function<void()> callback_;
  Journal::Ticket ticket_;
  Lane lane_;
};

}  // namespace

void enter(Lane lane, Phase phase, Line line) {
  if (!is_recording) return;
  const Lock lock{mutex};
  if (!state || !state->has(lane) || state->phases[lane] == phase) return;
  const Phase left = state->change_phase(lane, phase, state->now());
  if (!state->journal) return;
  const std::string what = phase == Phase::idle ? "stopped " + std::string{name_of(left)}
                                                : "began " + std::string{name_of(phase)};
  state->log({.kind = EventKind::phase, .what = what, .lane = lane, .line = line});
}

void turn_to(Lane lane) {
  if (is_main_thread) working_for.store(lane, std::memory_order_relaxed);
}

void turn_to_progress() {
  turn_to(no_lane);
  if (!detail::follows_callbacks) return;
  tell_journal([](const Journal& journal, Time) {
    const Callback* running = journal.running();
    if (running != nullptr && running->lane == no_lane) state->run.progress = running->type;
  });
}

void name_descriptor(int fd, std::string_view name) {
  const Lock lock{mutex};
  if (state) state->descriptor_names[fd] = name;
}

Lane current_lane() {
  return is_main_thread ? working_for.load() : no_lane;
}

void did(Lane lane, std::string_view what, std::size_t bytes, Line line) {
  if (!detail::follows_callbacks) return;
  turn_to(lane);  // A learner's runtime may run several sources' tasks in one callback.
  const Lock lock{mutex};
  state->log({.kind = EventKind::did,
              .what = std::string{what},
              .lane = lane,
              .line = line,
              .count = bytes});
}

void empty_read(Line line) {
  if (!is_main_thread) return;
  empty_reads.fetch_add(1, std::memory_order_relaxed);
  if (!detail::follows_callbacks) return;
  tell_journal([&](Journal& journal, Time now) {
    if (journal.running() == nullptr) journal.find_nothing(working_for, line, now);
  });
}

Asleep::Asleep(std::string_view call, int timeout_ms, std::optional<Line> line, Line own_line)
    : is_recorded_{is_main_thread && timeout_ms != 0} {
  if (!is_recorded_) return;
  const Lock lock{mutex};
  const Time begin = state->now();
  state->asleep_since = begin;
  state->tell_journal([&](Journal& journal, Time) {
    journal.add({.kind = EventKind::sleeps,
                 .what = "asleep in " + std::string{call},
                 .line = line.value_or(own_line),
                 .line_offset = line ? 0 : 1,
                 .timeout_ms = timeout_ms},
                begin);
  });
}

Asleep::~Asleep() {
  if (!is_recorded_) return;
  const Lock lock{mutex};
  if (!state || !state->asleep_since) return;
  const Time begin = *std::exchange(state->asleep_since, std::nullopt);
  const Time now = state->now();
  state->run.sleeps.push_back({begin, now, now - begin});
  if (state->run.sleeps.size() == Recording::max_sleeps) merge_in_pairs(state->run.sleeps);
  if (state->journal) state->journal->slept_until(now);
}

void detail::follow(std::function<void()>& callback, Callback held) {
  held.type = &callback.target_type();
  held.is_socket = held.fd >= 0 && is_socket(held.fd);
  const Lock lock{mutex};
  if (state->descriptor_names.contains(held.fd)) {
    held.name = state->descriptor_names.at(held.fd);
  } else {
    held.lane = working_for;
  }
  Journal::Ticket ticket{};
  state->tell_journal([&](Journal& journal, Time now) { ticket = journal.hold(held, now); });
  const auto followed = std::make_shared<Followed>(std::move(callback), ticket, held.lane);
  callback = [followed] { followed->call(); };
}

void detail::unwatch(int fd, bool reads, bool writes) {
  tell_journal([&](Journal& journal, Time now) { journal.unwatch(fd, reads, writes, now); });
}

bool is_for_a_replay() {
  return detail::follows_callbacks;
}

void task_calls(Line line) {
  tell_journal([&](Journal& journal, Time) { journal.task_calls(line); });
}

void task_waits(const Task& task) {
  tell_journal([&](Journal& journal, Time now) { journal.task_waits(task, working_for, now); });
}

void task_is_ready(const Task& task) {
  tell_journal([&](Journal& journal, Time now) { journal.task_is_ready(task, working_for, now); });
}

void task_resumes(const void* id) {
  tell_journal([&](Journal& journal, Time now) { turn_to(journal.task_resumes(id, now)); });
}

void task_is_destroyed(const void* id) {
  tell_journal([&](Journal& journal, Time) { journal.take_task(id); });
}

Recording::Recording(std::string program, const std::vector<std::string>& source_names,
                     Detail detail) {
  const Lock lock{mutex};
  assert(!state);
  state.emplace();
  state->run.program = std::move(program);
  for (const std::string& name : source_names) state->run.sources.push_back({name});
  state->phases.assign(source_names.size(), Phase::idle);
  if (detail == Detail::replay) {
    state->journal.emplace(state->run);
    std::set_new_handler(free_memory);
  }
  working_for = no_lane;
  empty_reads = 0;
  detail::follows_callbacks = detail == Detail::replay;
  is_main_thread = true;
  is_recording = true;
}

Recording::~Recording() {
  const Lock lock{mutex};
  is_recording = false;
  is_main_thread = false;
  detail::follows_callbacks = false;
  state.reset();
}

void Recording::fail(Lane lane, std::string_view kind, Line line) {
  const Lock lock{mutex};
  if (!state->has(lane)) return;
  const Time now = state->now();
  state->change_phase(lane, Phase::idle, now);
  state->run.sources[lane].failure = {std::string{kind}, now};
  state->log({.kind = EventKind::fails,
              .what = "failed: " + std::string{kind},
              .lane = lane,
              .line = line});
}

void Recording::give_up(std::string_view kind, Line line) {
  const Lock lock{mutex};
  state->run.error = kind;
  state->log({.kind = EventKind::gives_up, .what = "ended the run", .line = line});
}

std::vector<Phase> Recording::phases() const {
  const Lock lock{mutex};
  return state->phases;
}

Time Recording::elapsed() const {
  return state->now();  // Its start never changes, so this needs no lock.
}

Run Recording::finish() {
  const Lock lock{mutex};
  const Time now = state->now();
  if (state->asleep_since && state->journal) state->journal->slept_until(now);
  state->journal.reset();
  std::vector<Event> events = std::exchange(state->run.events, {});
  Run run = state->run;
  run.events = std::move(events);
  run.wall = now;
  run.cpu = Ticks{std::clock() - state->cpu_at_start};
  run.empty_reads = empty_reads;
  for (std::size_t lane = 0; lane < run.sources.size(); ++lane) {
    if (state->phases[lane] != Phase::idle) run.sources[lane].spans.back().end = run.wall;
  }
  if (const auto since = state->asleep_since) {
    run.sleeps.push_back({*since, run.wall, run.wall - *since});
  }
  return run;
}

}  // namespace trace
