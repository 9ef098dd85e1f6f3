// Works a character at a time, since one character may be several bytes and two columns.
#include "terminal/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/utf.hpp>

namespace terminal {
namespace {

namespace utf = boost::locale::utf;

struct Character {
  std::string_view bytes;
  utf::code_point code;

  bool is_valid() const { return code != utf::illegal && code != utf::incomplete; }
};

Character take_character(std::string_view& text) {
  auto end = text.begin();
  const utf::code_point code = utf::utf_traits<char>::decode(end, text.end());
  // A byte that breaks off one character may be the start of the next.
  if (code == utf::illegal && end - text.begin() > 1 && !utf::utf_traits<char>::is_trail(end[-1])) {
    --end;
  }
  const Character character{{text.begin(), end}, code};
  text.remove_prefix(character.bytes.size());
  return character;
}

// The C0 and C1 controls and DEL, Unicode's line separators, and its changes of writing direction.
bool is_control(utf::code_point code) {
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

// Most text is printable ASCII, which needs no decoding.
std::string_view take_plain(std::string_view& text) {
  const auto is_plain = [](unsigned char byte) { return byte >= 0x20 && byte < 0x7F; };
  const std::string_view plain{text.begin(), std::find_if_not(text.begin(), text.end(), is_plain)};
  text.remove_prefix(plain.size());
  return plain;
}

// With U+FFFD for each broken character, and what `shown` returns for each control character.
std::string rewritten(std::string_view text, const auto& shown) {
  std::string result;
  while (true) {
    result += take_plain(text);
    if (text.empty()) return result;
    const Character character = take_character(text);
    if (is_control(character.code)) {
      result += shown(character);
    } else {
      result += character.is_valid() ? character.bytes : "\uFFFD";
    }
  }
}

// fmt knows which characters are wide: asked to pad one to two columns, it adds no space.
std::size_t width_of(std::string_view character) {
  return fmt::format("{:2}", character).size() == character.size() ? 2 : 1;
}

}  // namespace

std::size_t utf8_prefix_size(std::string_view text) {
  for (std::string_view rest = text;;) {
    take_plain(rest);
    const std::size_t size = text.size() - rest.size();
    if (rest.empty() || !take_character(rest).is_valid()) return size;
  }
}

std::string as_utf8(std::string_view text) {
  return rewritten(text, [](const Character& control) { return control.bytes; });
}

std::string printable(std::string_view text) {
  return rewritten(text, [](const Character&) { return ' '; });
}

std::string with_controls_escaped(std::string_view text) {
  return rewritten(text,
                   [](const Character& control) { return fmt::format("\\u{:04X}", control.code); });
}

std::string fit(std::string_view text, std::size_t columns) {
  const std::string safe = printable(text);
  std::string result;
  for (std::string_view rest = safe; !rest.empty() && columns > 0;) {
    std::string_view character = take_character(rest).bytes;
    const std::size_t needed = width_of(character) + (rest.empty() ? 0 : 1);
    if (needed > columns) {
      character = "…";
      rest = {};
    }
    result += character;
    columns -= width_of(character);
  }
  return result.append(columns, ' ');
}

}  // namespace terminal
