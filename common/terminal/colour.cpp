// isatty(), two environment variables, and ANSI escape sequences.
#include "terminal/colour.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

namespace terminal {

static std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_interactive(int fd) {
  return ::isatty(fd) == 1 && variable("TERM") != "dumb";
}

bool wants_colour(int fd) {
  return is_interactive(fd) && variable("NO_COLOR").empty();
}

std::string paint(std::string_view text, Colour colour, bool enabled) {
  if (!enabled) return std::string{text};
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

}  // namespace terminal
