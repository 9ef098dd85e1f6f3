// Whether an output may be coloured or redrawn, and the colours.
#pragma once

#include <string>
#include <string_view>

namespace terminal {

// Whether `fd` is a terminal that can redraw a line.
bool is_interactive(int fd);
// Whether it is, and NO_COLOR is unset or empty.
bool wants_colour(int fd);

// The numbers are those of the terminal's escape sequences.
enum class Colour { bold = 1, dim = 2, red = 31, green = 32, yellow = 33, blue = 34, cyan = 36 };

// `text` in `colour` if `enabled`, and otherwise as it is.
std::string paint(std::string_view text, Colour colour, bool enabled);

}  // namespace terminal
