// Each field that the page reads is checked here, in formats 1 to 4, and a fault is named.
#include "check_trace.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "json/json.hpp"
#include "trace/trace_file.hpp"

namespace {

using json::Value;
using Test = bool (Value::*)() const;

// An object in the trace, which can say where it is.
struct Item {
  [[noreturn]] void refuse(std::string_view key) const {
    const std::string place = number > 0 ? fmt::format("{} {}", kind, number) : std::string{kind};
    throw std::invalid_argument{
        fmt::format("it is damaged: in {}, \"{}\" is missing or wrong", place, key)};
  }
  Value get(const char* key, Test test) const {
    const Value member = value[key];
    if (!(member.*test)()) refuse(key);
    return member;
  }
  void require(std::initializer_list<const char*> keys, Test test) const {
    for (const char* key : keys) get(key, test);
  }
  Item inner(const Value& part) const { return {part, kind, number}; }

  Value value;
  std::string_view kind;
  std::size_t number = 0;  // From 1.
};

bool is_present(const Value& value) {
  return value.is_number() || value.is_object() || value.is_array() || value.is_text();
}

bool is_position(double number, std::size_t count) {
  return number >= 0 && number < static_cast<double>(count) && number == std::floor(number);
}

std::size_t for_each(const Value& list, std::string_view kind, const auto& check) {
  std::size_t count = 0;
  for (const Value& element : list.elements()) check(Item{element, kind, ++count});
  return count;
}

void check_callback(const Item& callback) {
  for (const char* key : {"function", "name", "state"}) {
    if (is_present(callback.value[key])) callback.get(key, &Value::is_text);
  }
  if (callback.value["fd"].is_number() || callback.value["state"].is_text()) {
    callback.get("for", &Value::is_text);
  }
}

void check_excerpt(const Item& excerpt) {
  excerpt.get("file", &Value::is_text);
  excerpt.get("line", &Value::is_number);
  if (excerpt.value["missing"].is_text()) return;
  for (const Value& line : excerpt.get("lines", &Value::is_array).elements()) {
    if (!line.is_text()) excerpt.refuse("lines");
  }
}

void check_code(const Item& code) {
  check_excerpt(code);
  if (!code.value["missing"].is_text()) code.get("first", &Value::is_number);
}

// Format 2 quotes a whole lambda.
void check_old_code(const Item& code) {
  if (code.value["missing"].is_text()) return;
  code.require({"from", "to"}, &Value::is_number);
  for (const Value& excerpt : code.get("excerpts", &Value::is_array).elements()) {
    code.inner(excerpt).get("lines", &Value::is_array);
    check_excerpt(code.inner(excerpt));
  }
}

// Format 1 spells out a callback wherever it is met. Later ones give its position in a table.
void check_details(const Item& details, std::size_t callbacks) {
  const auto check_mention = [&](const Value& mention, const char* key) {
    if (mention.is_object()) return check_callback(details.inner(mention));
    if (!mention.is_number() || !is_position(mention.number(), callbacks)) details.refuse(key);
  };
  if (details.get("kind", &Value::is_text).text() == "spins")
    details.get("visits", &Value::is_number);
  for (const char* key : {"running", "subject"}) {
    if (const Value mention = details.value[key]; is_present(mention)) check_mention(mention, key);
  }
  for (const char* key : {"queue", "watches", "timers", "tasks"}) {
    const Item place = details.inner(details.value[key]);
    if (!is_present(place.value)) continue;
    place.get("count", &Value::is_number);
    for (const Value& mention : place.get("first", &Value::is_array).elements())
      check_mention(mention, key);
  }
}

void check_event(const Item& event, std::size_t sources, std::size_t callbacks) {
  if (event.get("ph", &Value::is_text).text() != "X") return;
  event.get("name", &Value::is_text);
  event.require({"ts", "dur"}, &Value::is_number);
  const Value category = event.get("cat", &Value::is_text);
  if (category.text() == "phase" || category.text() == "failure") {
    if (!is_position(event.value["tid"].number() - trace::first_source_row, sources))
      event.refuse("tid");
  } else if (category.text() == "sleep") {
    event.inner(event.get("args", &Value::is_object)).get("asleep", &Value::is_number);
  } else if (category.text() == "event") {
    check_details(event.inner(event.get("args", &Value::is_object)), callbacks);
  }
}

Value parse_trace(std::string_view text) {
  try {
    return json::parse(text);
  } catch (const std::invalid_argument&) {
    throw std::invalid_argument{"it is not a trace: it is not JSON, or is cut short"};
  }
}

// Parsed all at once, a trace takes ten times its size in memory, and twice as long. So the events
// that stand one to a line, as they are written, are cut out to be parsed one by one.
struct Pieces {
  std::vector<std::string_view> events;
  std::string rest;
};

Pieces cut_out_events(std::string_view text) {
  constexpr std::string_view opening = "\n\"traceEvents\":[\n";
  const std::size_t found = text.find(opening);
  const std::size_t start = found == std::string_view::npos ? text.size() : found + opening.size();
  Pieces pieces{{}, std::string{text.substr(0, start)}};
  text.remove_prefix(start);
  while (text.starts_with('{')) {
    const std::string_view line = text.substr(0, text.find('\n') + 1);
    if (!line.ends_with("},\n") || !text.substr(line.size()).starts_with('{')) break;
    pieces.events.push_back(line.substr(0, line.size() - 2));
    text.remove_prefix(line.size());
  }
  pieces.rest += text;
  return pieces;
}

}  // namespace

std::vector<std::string> check_trace(std::string_view text) {
  const Pieces pieces = cut_out_events(text);
  const Item whole{parse_trace(pieces.rest), "the file"};
  const Item about{whole.value["otherData"], "otherData"};
  if (about.value["format"].text() != "unblock-trace") {
    throw std::invalid_argument{"it is JSON, but not a trace that --trace wrote"};
  }
  const double version = about.get("version", &Value::is_number).number();
  if (version > trace::format_version) {
    throw std::invalid_argument{
        fmt::format("its format is {}, and this release reads up to format {}", version,
                    trace::format_version)};
  }
  about.get("program", &Value::is_text);
  about.require({"wall", "cpu"}, &Value::is_number);
  std::vector<std::string> names;
  for (const Value& name : about.get("sources", &Value::is_array).elements()) {
    if (!name.is_text()) about.refuse("sources");
    names.emplace_back(name.text());
  }
  std::size_t callbacks = 0;
  if (version >= 2) {
    callbacks = for_each(whole.get("callbacks", &Value::is_array), "callback", check_callback);
    for_each(whole.get("code", &Value::is_array), "code",
             version < 3 ? check_old_code : check_code);
  }
  std::size_t count = 0;
  const auto check = [&](const Value& event) {
    check_event({event, "event", ++count}, names.size(), callbacks);
  };
  for (const std::string_view line : pieces.events) check(parse_trace(line));
  for (const Value& event : whole.get("traceEvents", &Value::is_array).elements()) check(event);
  return names;
}
