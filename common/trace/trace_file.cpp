// Writes an event at a time, one to a line, so that a long trace is never in memory twice.
#include "trace/trace_file.hpp"

#include <map>
#include <utility>

#include "json/json.hpp"
#include "trace/code.hpp"
#include "trace/stack.hpp"

namespace trace {
namespace {

using json::object;
using json::Value;

// Perfetto draws a row for each "thread". The sources take those from first_source_row on.
constexpr int program_row = 1;
constexpr int events_row = 2;

double microseconds(Time time) {
  return std::chrono::duration<double, std::micro>{time}.count();
}

Value make_event(std::string_view category, std::string_view name, int row, Time begin, Time end) {
  return object({{"cat", category},
                 {"name", name},
                 {"pid", 1},
                 {"tid", row},
                 {"ph", "X"},
                 {"ts", microseconds(begin)},
                 {"dur", microseconds(end - begin)}});
}

Value naming(std::string_view what, std::string_view name) {
  return object({{"ph", "M"}, {"name", what}, {"pid", 1}, {"args", object({{"name", name}})}});
}

Value name_row(int row, std::string_view name) {
  Value event = naming("thread_name", name);
  event.set("tid", row);
  return event;
}

Value describe(const Callback& held) {
  Value result = object();
  if (!held.name.empty()) result.set("name", held.name);
  if (held.lane != no_lane) result.set("source", held.lane);
  if (held.ahead) result.set("ahead", true);
  if (held.list == List::watches) {
    result.set("fd", held.fd);
    result.set("socket", held.is_socket);
    result.set("for", held.reads && held.writes ? "read or write" : held.reads ? "read" : "write");
  }
  if (held.list == List::timers) result.set("due", microseconds(held.due));
  if (held.list == List::tasks) {
    constexpr std::array states{"waiting", "ready", "running"};
    result.set("state", states.at(static_cast<std::size_t>(held.state)));
    result.set("for", held.waits_for);
  }
  if (held.list == List::timers && held.delay == Time{}) result.set("wake_up", true);
  if (held.repeats) result.set("every", microseconds(held.delay));
  return result;
}

Value describe(const Code& code) {
  Value result = object({{"file", code.file}, {"line", code.line}});
  if (code.lines.empty()) {
    result.set("missing", code.why_missing);
    return result;
  }
  Value lines = json::array();
  for (const std::string& line : code.lines) lines.append(line);
  result.set("first", code.first_line);
  result.set("lines", lines);
  return result;
}

// A JSON array that is kept as text, which takes a tenth of the memory.
void append(std::string& array, const Value& element) {
  if (!array.empty()) array += ',';
  array += dump(element);
}

// Each callback, and each line's code, is written once. Events give only their numbers.
class Tables {
 public:
  explicit Tables(const Run& run) : run_{run}, callers_{find_callers(run)} {}

  // The code at `known`, or if that is no line, at the one that `stack` leads to.
  std::optional<std::size_t> code_of(std::size_t stack, Line known = {}, int offset = 0) {
    const FileAndLine place = known.line() > 0
                                  ? FileAndLine{known.file_name(), known.line() + offset}
                                  : callers_.at(stack);
    const auto& [file, line] = place;
    if (line == 0) return std::nullopt;
    const auto [entry, is_new] = lines_.try_emplace(place, lines_.size());
    if (is_new) append(code_, describe(quote(run_.program, file, line)));
    return entry->second;
  }

  std::size_t number_of(const SharedCallback& held) {
    const auto [entry, is_new] = known_.try_emplace(held.get());
    if (is_new) entry->second = number_of_alike(*held);
    return entry->second;
  }

  const std::string& callbacks() const { return callbacks_; }
  const std::string& code() const { return code_; }

 private:
  std::size_t number_of_alike(Callback held) {
    if (held.runs_tasks) held = {.ahead = held.ahead, .name = "the run queue"};
    if (held.lane == no_lane && held.type != nullptr && held.type == run_.progress) {
      held.name = held.list == List::timers ? "the progress timer" : "the progress line";
    }
    Value callback = describe(held);
    if (const auto code = code_of(held.stack, held.line)) callback.set("code", *code);
    const auto [entry, is_new] = numbers_.try_emplace(dump(callback), numbers_.size());
    if (is_new) append(callbacks_, callback);
    return entry->second;
  }

  const Run& run_;
  std::vector<FileAndLine> callers_;
  std::map<FileAndLine, std::size_t> lines_;
  std::map<const Callback*, std::size_t> known_;
  std::map<std::string, std::size_t> numbers_;  // By what is written of them.
  std::string callbacks_;
  std::string code_;
};

// For each list: how many callbacks it holds, and then the numbers of the first few.
using Listed = std::array<std::vector<std::size_t>, list_count>;

// A list is written only when it differs from `listed`, which is brought up to date.
void add_lists(const Event& event, Tables& tables, Listed& listed, Value& args) {
  constexpr std::array names{"queue", "watches", "timers", "tasks"};
  for (std::size_t list = 0; list < names.size(); ++list) {
    const Snapshot& snapshot = *event.lists.at(list);
    std::vector<std::size_t> numbers{snapshot.count};
    for (const SharedCallback& held : snapshot.first) numbers.push_back(tables.number_of(held));
    if (std::exchange(listed.at(list), numbers) == numbers) continue;
    Value first = json::array();
    for (std::size_t at = 1; at < numbers.size(); ++at) first.append(numbers[at]);
    args.set(names.at(list), object({{"count", snapshot.count}, {"first", first}}));
  }
}

Value describe(const Event& event, Tables& tables, Listed& listed) {
  constexpr std::array kinds{"did",   "phase",  "holds",    "drops", "calls", "spins",  "sleeps",
                             "fails", "throws", "gives_up", "waits", "wakes", "resumes"};
  Value args = object({{"kind", kinds.at(static_cast<std::size_t>(event.kind))}});
  const Lane lane = event.subject ? event.subject->lane : event.lane;
  if (lane != no_lane) args.set("source", lane);
  const Line line = event.subject ? event.subject->line : event.line;
  if (const auto code = tables.code_of(event.stack, line, event.line_offset)) {
    args.set("code", *code);
  }
  if (event.count > 0) args.set(event.kind == EventKind::spins ? "visits" : "bytes", event.count);
  if (event.timeout_ms >= 0) args.set("timeout_ms", event.timeout_ms);
  if (event.on_helper_thread) args.set("helper_thread", true);
  if (event.subject) args.set("subject", tables.number_of(event.subject));
  if (event.running) args.set("running", tables.number_of(event.running));
  add_lists(event, tables, listed, args);
  Value result = make_event("event", event.what, events_row, event.begin, event.end);
  result.set("args", args);
  return result;
}

std::string program_name(const Run& run) {
  return std::filesystem::path{run.program}.filename();
}

Value describe(const Run& run) {
  Value sources = json::array();
  for (const SourceRecord& source : run.sources) sources.append(source.name);
  return object({{"format", "unblock-trace"},
                 {"version", format_version},
                 {"program", program_name(run)},
                 {"error", run.error},
                 {"sources", sources},
                 {"wall", microseconds(run.wall)},
                 {"cpu", microseconds(run.cpu)},
                 {"empty_reads", run.empty_reads},
                 {"events_left_out", run.events_left_out}});
}

}  // namespace

void write_trace(const Run& run, std::ostream& out) {
  const auto write = [&](const Value& event) { out << ",\n" << dump(event); };
  out << R"({"otherData":)" << dump(describe(run)) << ",\n\"traceEvents\":[\n";
  out << dump(naming("process_name", program_name(run)));
  write(name_row(program_row, "the program"));
  write(name_row(events_row, "events"));

  int row = first_source_row;
  for (const SourceRecord& source : run.sources) {
    write(name_row(row, source.name));
    for (const Span& span : source.spans) {
      write(make_event("phase", name_of(span.phase), row, span.begin, span.end));
    }
    if (const auto& failure = source.failure) {
      write(make_event("failure", failure->kind, row, failure->when, failure->when));
    }
    ++row;
  }
  for (const Sleep& sleep : run.sleeps) {
    Value event = make_event("sleep", "asleep", program_row, sleep.begin, sleep.end);
    event.set("args", object({{"asleep", microseconds(sleep.asleep)}}));
    write(event);
  }
  Tables tables{run};
  Listed listed;
  for (const Event& event : run.events) {
    // A run queue's tick is part of a wake-up, which has an event of its own.
    if (!event.subject || !event.subject->runs_tasks) write(describe(event, tables, listed));
  }
  out << "\n],\n\"callbacks\":[" << tables.callbacks();
  out << "],\n\"code\":[" << tables.code() << "]}\n";
}

}  // namespace trace
