// Character references, as XML and HTML write them: &#233; &#xE9; and &eacute;
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace news {

struct Reference {
  char32_t code;     // Any number at all: see is_allowed().
  std::size_t size;  // In bytes, from the & to the semicolon, which a number may lack.
};

// The reference that `text` begins with, if it does, as HTML reads it.
std::optional<Reference> read_reference(std::string_view text);
// Whether it has one such as &#146;, a quotation mark that XML would take for a control character.
bool has_windows_reference(std::string_view text);

// Whether XML lets a document hold this character, in any form.
constexpr bool is_allowed(char32_t code) {
  if (code < 0x20) return code == '\t' || code == '\n' || code == '\r';
  return code < 0xD800 || (code >= 0xE000 && code < 0xFFFE) || (code > 0xFFFF && code < 0x110000);
}

// What replaces a forbidden character: a space for the two that separate words, or else nothing.
constexpr std::string_view replacement_for(char32_t code) {
  return code == '\v' || code == '\f' ? " " : "";
}

}  // namespace news
