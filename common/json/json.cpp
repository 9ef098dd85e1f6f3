// The only file that includes Jansson.
#include "json/json.hpp"

#include <jansson.h>

#include <cstdlib>
#include <new>
#include <stdexcept>

#include "terminal/text.hpp"

namespace json {

Value Value::adopt(json_t* made) {
  if (made == nullptr) throw std::bad_alloc{};
  Value value;
  value.json_.reset(made, json_decref);
  return value;
}

json_t* Value::get() const {
  return json_ ? json_.get() : json_null();
}

Value Value::whole(long long number) {
  return adopt(json_integer(number));
}

Value::Value(bool truth) : json_{json_boolean(truth), json_decref} {}

Value::Value(double number) : json_{json_real(number), json_decref} {}

Value::Value(std::string_view text) {
  const std::string valid = terminal::as_utf8(text);
  *this = adopt(json_stringn_nocheck(valid.data(), valid.size()));
}

bool Value::is_object() const {
  return json_is_object(get());
}

bool Value::is_array() const {
  return json_is_array(get());
}

bool Value::is_text() const {
  return json_is_string(get());
}

bool Value::is_number() const {
  return json_is_number(get());
}

Value Value::operator[](const char* key) const {
  json_t* found = json_object_get(get(), key);
  return found != nullptr ? adopt(json_incref(found)) : Value{};
}

std::vector<Value> Value::elements() const {
  std::vector<Value> all(json_array_size(get()));
  for (std::size_t index = 0; index < all.size(); ++index) {
    all[index] = adopt(json_incref(json_array_get(get(), index)));
  }
  return all;
}

std::string_view Value::text() const {
  return is_text() ? std::string_view{json_string_value(get()), json_string_length(get())} : "";
}

double Value::number() const {
  return json_number_value(get());
}

void Value::set(const char* key, const Value& value) {
  if (json_object_set(get(), key, value.get()) != 0) throw std::bad_alloc{};
}

void Value::append(const Value& value) {
  if (json_array_append(get(), value.get()) != 0) throw std::bad_alloc{};
}

Value object(std::initializer_list<Value::Member> members) {
  Value result = Value::adopt(json_object());
  for (const auto& [key, value] : members) result.set(key, value);
  return result;
}

Value array() {
  return Value::adopt(json_array());
}

Value parse(std::string_view text) {
  if (text.starts_with("\uFEFF")) text.remove_prefix(3);
  json_error_t error;
  json_t* json = json_loadb(text.data(), text.size(),
                            JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &error);
  if (json != nullptr) return Value::adopt(json);
  // Jansson counts the bytes that it has read, so the one that is missing comes next.
  const bool is_cut_short = json_error_code(&error) == json_error_premature_end_of_input;
  std::string cause = is_cut_short ? "it is cut short" : terminal::printable(error.text);
  if (cause.starts_with("invalid Unicode '")) {
    cause = "a string has half of a surrogate pair, such as an emoji that was cut in two";
  }
  throw std::invalid_argument{"its JSON is broken at byte " +
                              std::to_string(error.position + (is_cut_short ? 1 : 0)) + ": " +
                              cause};
}

std::string dump(const Value& value) {
  const std::unique_ptr<char, decltype(&std::free)> text{
      json_dumps(value.get(), JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)),
      &std::free};
  if (!text) throw std::bad_alloc{};
  // JSON lets DEL and the C1 controls stand as they are, and a terminal would obey them.
  return terminal::with_controls_escaped(text.get());
}

}  // namespace json
