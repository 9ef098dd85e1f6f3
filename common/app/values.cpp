// Numbers within a range, and URLs that may hold a password.
#include "app/values.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <stdexcept>

namespace app {

double parse_number(const std::string& text, double least, double most) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const bool is_in_range = number >= least && number <= most;  // NaN is not.
  if (text.empty() || *end != '\0' || !is_in_range) {
    throw std::invalid_argument{
        fmt::format("'{}' is not a number from {} to {}", text, least, most)};
  }
  return number;
}

std::size_t parse_count(const std::string& text, std::size_t least, std::size_t most) {
  const double number = parse_number(text, static_cast<double>(least), static_cast<double>(most));
  if (number != std::floor(number)) {
    throw std::invalid_argument{fmt::format("'{}' is not a whole number", text)};
  }
  return static_cast<std::size_t>(number);
}

std::chrono::nanoseconds parse_duration(const std::string& text) {
  constexpr double year = 365 * 24 * 3600;
  const std::chrono::duration<double> seconds{parse_number(text, 0.0001, year)};
  return std::chrono::round<std::chrono::nanoseconds>(seconds);
}

void check_password_is_encoded(const std::string& url) {
  const std::size_t at = url.rfind('@');
  if (at != std::string::npos && at != url.find_first_of("@/?#", url.find("://") + 3)) {
    throw std::invalid_argument{"percent-encode any @, /, ? or # in the URL's user or password"};
  }
}

std::string without_password(std::string message) {
  const std::size_t scheme = message.find("://");
  if (const std::size_t at = message.rfind('@'); at != std::string::npos && scheme < at) {
    message.replace(scheme, at - scheme, "://...");
  }
  if (const std::size_t key = message.find("password="); key != std::string::npos) {
    message.replace(key, std::string::npos, "password=...");
  }
  return message;
}

}  // namespace app
