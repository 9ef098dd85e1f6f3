// White space and case. ICU knows Unicode.
#include "news/text.hpp"

#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <new>

namespace news {
namespace {

using boost::locale::conv::utf_to_utf;

constexpr std::string_view no_break_space = "\u00A0";

char lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

// How many bytes of one white-space character the text begins with, if any.
std::size_t leading_space(std::string_view text) {
  if (text.starts_with(no_break_space)) return no_break_space.size();
  return !text.empty() && is_space(text.front()) ? 1 : 0;
}

// Joins an accent to the letter before it, where Unicode has one character for the two.
void append_composing(std::u16string& text, char16_t next, const UNormalizer2* normalizer) {
  // Turkish pairs I with ı, and İ with i. The language is unknown, so all four match each other.
  constexpr char16_t dot_above = 0x307;
  if (next == u'ı') next = u'i';
  if (next == dot_above && text.ends_with(u'i')) return;
  const UChar32 both = text.empty() ? -1 : unorm2_composePair(normalizer, text.back(), next);
  if (both < 0) {
    text += next;
  } else {
    text.back() = static_cast<char16_t>(both);
  }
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

std::string folded(std::string_view text) {
  const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
  if (std::all_of(text.begin(), text.end(), is_ascii)) return lower_case(text);
  const std::u16string wide = utf_to_utf<char16_t>(std::string{text});
  const auto size = static_cast<std::int32_t>(wide.size());
  std::u16string caseless(3 * wide.size(), 0);  // One letter may fold to three.
  UErrorCode status = U_ZERO_ERROR;
  caseless.resize(u_strFoldCase(caseless.data(), 3 * size, wide.data(), size, 0, &status));
  const UNormalizer2* normalizer = unorm2_getNFCInstance(&status);
  if (U_FAILURE(status)) throw std::bad_alloc{};
  // A character at a time, since unorm2_normalize() also sorts accents, which takes quadratic time.
  std::u16string result;
  for (const char16_t character : caseless) {
    std::array<char16_t, 8> parts{character};
    const int count = unorm2_getDecomposition(normalizer, character, parts.data(), 8, &status);
    for (int at = 0; at < std::max(count, 1); ++at) append_composing(result, parts[at], normalizer);
  }
  return utf_to_utf<char>(result);
}

std::string as_utf8(char32_t code) {
  return utf_to_utf<char>(&code, &code + 1);
}

}  // namespace news
