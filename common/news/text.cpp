// White space and case. utf8proc knows Unicode.
#include "news/text.hpp"

#include <utf8proc.h>

#include <array>
#include <vector>

namespace news {
namespace {

constexpr std::string_view no_break_space = "\u00A0";

char lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

// How many bytes of one white-space character the text begins with, if any.
std::size_t leading_space(std::string_view text) {
  if (text.starts_with(no_break_space)) return no_break_space.size();
  return !text.empty() && is_space(text.front()) ? 1 : 0;
}

}  // namespace

std::string_view without_leading_space(std::string_view text) {
  while (const std::size_t size = leading_space(text)) text.remove_prefix(size);
  return text;
}

std::string_view trimmed(std::string_view text) {
  text = without_leading_space(text);
  while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_space(text.back()) ? 1 : no_break_space.size());
  }
  return text;
}

std::string collapsed(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (text = trimmed(text); !text.empty();) {
    const std::size_t space = leading_space(text);
    if (space == 0) result += text.front();
    if (space > 0 && result.back() != ' ') result += ' ';
    text.remove_prefix(space > 0 ? space : 1);
  }
  result.shrink_to_fit();  // A title is kept, and may have been mostly padding.
  return result;
}

std::string lower_case(std::string_view text) {
  std::string result{text};
  for (char& c : result) c = lower(c);
  return result;
}

bool same_but_for_case(std::string_view one, std::string_view other) {
  return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                    [](char a, char b) { return lower(a) == lower(b); });
}

// A character at a time, since utf8proc_map() also sorts accents, which takes quadratic time.
std::string folded(std::string_view text) {
  const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
  if (std::all_of(text.begin(), text.end(), is_ascii)) return lower_case(text);
  constexpr utf8proc_int32_t dotless_i = 0x131;
  constexpr utf8proc_int32_t dot_above = 0x307;
  std::vector<utf8proc_int32_t> codes;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    text.remove_prefix(std::max<utf8proc_ssize_t>(size, 1));
    if (size < 0) continue;
    std::array<utf8proc_int32_t, 8> parts{};
    const utf8proc_ssize_t count = utf8proc_decompose_char(
        code, parts.data(), parts.size(),
        static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE), nullptr);
    // Turkish pairs I with ı, and İ with i. The language is unknown, so all four match each other.
    for (utf8proc_ssize_t at = 0; at < std::min(count, std::ssize(parts)); ++at) {
      if (parts[at] == dot_above && !codes.empty() && codes.back() == 'i') continue;
      codes.push_back(parts[at] == dotless_i ? 'i' : parts[at]);
    }
  }
  codes.push_back(0);  // The UTF-8 is written over the codes, and needs room for a zero.
  const utf8proc_ssize_t size =
      utf8proc_reencode(codes.data(), std::ssize(codes) - 1, UTF8PROC_COMPOSE);
  return {reinterpret_cast<const char*>(codes.data()), static_cast<std::size_t>(size)};
}

std::string as_utf8(char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  return {bytes.begin(), bytes.begin() + size};
}

}  // namespace news
