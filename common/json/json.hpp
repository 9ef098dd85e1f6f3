// JSON values, read and written by Jansson.
#pragma once

#include <concepts>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

struct json_t;

namespace json {

// A handle: copies of an object or an array share its contents.
class Value {
 public:
  using Member = std::pair<const char*, Value>;

  Value() = default;  // null
  Value(bool truth);
  Value(double number);
  template <std::integral Whole>
  Value(Whole number) : Value{whole(static_cast<long long>(number))} {}
  // In text, what is not UTF-8 is replaced.
  Value(std::string_view text);
  Value(const char* text) : Value{std::string_view{text}} {}
  Value(const std::string& text) : Value{std::string_view{text}} {}
  Value(const std::optional<std::string>& text) : Value{text ? Value{*text} : Value{}} {}

  bool is_object() const;
  bool is_array() const;
  bool is_text() const;
  bool is_number() const;

  // Asking for what is not there gives null, no elements, "" or 0.
  Value operator[](const char* key) const;
  std::vector<Value> elements() const;
  std::string_view text() const;  // It lasts as long as the value's last handle.
  double number() const;

  void set(const char* key, const Value& value);
  void append(const Value& value);

 private:
  friend Value object(std::initializer_list<Member> members);
  friend Value array();
  friend Value parse(std::string_view text);
  friend std::string dump(const Value& value);

  static Value whole(long long number);
  static Value adopt(json_t* made);
  json_t* get() const;

  std::shared_ptr<json_t> json_;
};

Value object(std::initializer_list<Value::Member> members = {});
Value array();

// Throws std::invalid_argument, with the cause.
Value parse(std::string_view text);
// On one line, with members in the order set, and every control character escaped.
std::string dump(const Value& value);

}  // namespace json
