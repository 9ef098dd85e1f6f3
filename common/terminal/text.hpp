// Text that is safe and tidy on a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace terminal {

// How many bytes at the front of `text` are valid UTF-8.
std::size_t utf8_prefix_size(std::string_view text);
inline bool is_utf8(std::string_view text) {
  return utf8_prefix_size(text) == text.size();
}
// `text`, with U+FFFD for each broken character.
std::string as_utf8(std::string_view text);

// `text` as one line of valid UTF-8, with no control characters.
std::string printable(std::string_view text);
// The same, but a control character becomes an escape such as \u007F, and not a space.
std::string with_controls_escaped(std::string_view text);

// printable(text), cut or padded to exactly `columns` columns.
std::string fit(std::string_view text, std::size_t columns);

}  // namespace terminal
