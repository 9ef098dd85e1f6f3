// Writes an event at a time, one to a line, so that a long trace is never in memory twice.
#include "trace/trace_file.hpp"

#include <nlohmann/json.hpp>

namespace trace {
namespace {

using nlohmann::json;

// Perfetto draws a row for each "thread". The sources take those from first_source_row on.
constexpr int program_row = 1;
constexpr int events_row = 2;

double microseconds(Time time) {
  return std::chrono::duration<double, std::micro>{time}.count();
}

json make_event(std::string_view category, std::string_view name, int row, Time begin, Time end) {
  json event{{"cat", category}, {"name", name}, {"pid", 1}, {"tid", row}, {"ph", "X"}};
  event["ts"] = microseconds(begin);
  event["dur"] = microseconds(end - begin);
  return event;
}

json name_row(int row, std::string_view name) {
  return {
      {"ph", "M"}, {"name", "thread_name"}, {"pid", 1}, {"tid", row}, {"args", {{"name", name}}}};
}

json describe(const Held& held) {
  json result{{"function", held.function}};
  if (held.lane != no_lane) result["source"] = held.lane;
  if (held.ahead) result["ahead"] = true;
  if (held.place == Place::watches) {
    result["fd"] = held.fd;
    result["for"] = held.reads && held.writes ? "read or write" : held.reads ? "read" : "write";
  }
  if (held.place == Place::timers) result["due"] = microseconds(held.due);
  if (held.repeats) result["every"] = microseconds(held.delay);
  return result;
}

json describe(const Event& event) {
  constexpr std::array kinds{"did", "phase", "holds", "calls", "spins", "sleeps", "fails"};
  constexpr std::array places{"queue", "watches", "timers"};
  json args{{"kind", kinds.at(static_cast<std::size_t>(event.kind))}};
  if (event.lane != no_lane) args["source"] = event.lane;
  if (event.count > 0) args[event.kind == EventKind::spins ? "visits" : "bytes"] = event.count;
  if (event.timeout_ms >= 0) args["timeout_ms"] = event.timeout_ms;
  if (event.on_helper_thread) args["helper_thread"] = true;
  if (event.running) args["running"] = describe(*event.running);
  for (std::size_t place = 0; place < places.size(); ++place) {
    const Holding& holding = event.holding.at(place);
    if (holding.count == 0) continue;
    json& entry = args[places.at(place)] = {{"count", holding.count}};
    for (const Held& held : holding.first) entry["first"].push_back(describe(held));
  }
  json result = make_event("event", event.what, events_row, event.begin, event.end);
  result["args"] = std::move(args);
  return result;
}

json describe(const Run& run) {
  json sources = json::array();
  for (const SourceRecord& source : run.sources) sources.push_back(source.name);
  return {{"format", "unblock-trace"},      {"version", format_version},
          {"program", run.program},         {"sources", sources},
          {"wall", microseconds(run.wall)}, {"cpu", microseconds(run.cpu)},
          {"empty_reads", run.empty_reads}, {"events_left_out", run.events_left_out}};
}

std::string text_of(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace

void write_trace(const Run& run, std::ostream& out) {
  const auto write = [&](const json& event) { out << ",\n" << text_of(event); };
  out << R"({"otherData":)" << text_of(describe(run)) << ",\n\"traceEvents\":[\n";
  out << text_of(
      {{"ph", "M"}, {"name", "process_name"}, {"pid", 1}, {"args", {{"name", run.program}}}});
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
    json event = make_event("sleep", "asleep", program_row, sleep.begin, sleep.end);
    event["args"] = {{"asleep", microseconds(sleep.asleep)}};
    write(event);
  }
  for (const Event& event : run.events) write(describe(event));
  out << "\n]}\n";
}

}  // namespace trace
