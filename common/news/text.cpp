// White space and case.
#include "news/text.hpp"

#include <cctype>

namespace news {
namespace {

constexpr std::string_view no_break_space = "\u00A0";

bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

// How many bytes of one white-space character the text begins with, if any.
std::size_t leading_space(std::string_view text) {
  if (text.starts_with(no_break_space)) return no_break_space.size();
  return !text.empty() && is_space(text.front()) ? 1 : 0;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (const std::size_t size = leading_space(text)) text.remove_prefix(size);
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
  return result;
}

std::string lower_case(std::string_view text) {
  std::string result{text};
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

}  // namespace news
