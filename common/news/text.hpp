// Small things done to the text of feeds and source lists.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace news {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// A no-break space counts as white space in these.
std::string_view without_leading_space(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string collapsed(std::string_view text);

// These four know only ASCII, which is enough for the names in a format.
constexpr bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
std::string lower_case(std::string_view text);
bool same_but_for_case(std::string_view one, std::string_view other);

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// For comparing people's text, in any script: the same whatever the letter case, and whether or not
// an accent is a character of its own. This is called case folding.
std::string folded(std::string_view text);

std::string as_utf8(char32_t code);

}  // namespace news
