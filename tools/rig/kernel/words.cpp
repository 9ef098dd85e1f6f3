// Times are rounded to a tenth of a millisecond, which hides what the pretend calls cost.
#include "kernel/words.hpp"

#include <cerrno>
#include <map>
#include <system_error>
#include <utility>

namespace unblock_checks {

std::string in_words(std::chrono::steady_clock::duration time) {
  using namespace std::chrono_literals;
  if (time == std::chrono::steady_clock::duration::max()) return "duration::max()";
  if (time < 0ms) return "-" + in_words(-time);
  if (time >= 1h) return std::to_string(time / 1h) + " h";
  const auto tenths = (time + 50us) / 100us;
  const std::string fraction = tenths % 10 == 0 ? "" : "." + std::to_string(tenths % 10);
  return std::to_string(tenths / 10) + fraction + " ms";
}

std::string events_in_words(int events) {
  std::string words;
  for (const auto& [bit, name] : {std::pair{POLLIN, "POLLIN"},
                                  {POLLOUT, "POLLOUT"},
                                  {POLLHUP, "POLLHUP"},
                                  {POLLERR, "POLLERR"},
                                  {POLLNVAL, "POLLNVAL"}}) {
    if ((events & bit) != 0) words += (words.empty() ? "" : "|") + std::string{name};
  }
  return words.empty() ? "0" : words;
}

std::string in_words(std::span<const pollfd> entries, short pollfd::*which) {
  std::string words;
  for (const pollfd& entry : entries) {
    if (entry.fd < 0 || (which == &pollfd::revents && entry.revents == 0)) continue;
    if (words.size() > 50) return "{" + words + ", ...}";
    words += (words.empty() ? "" : ", ") + std::to_string(entry.fd) + ": " +
             events_in_words(entry.*which);
  }
  return "{" + words + "}";
}

std::string name_of_error(int error) {
  for (const auto& [number, name] : {std::pair{EWOULDBLOCK, "EWOULDBLOCK"},
                                     {ECONNRESET, "ECONNRESET"},
                                     {ECONNABORTED, "ECONNABORTED"},
                                     {EPIPE, "EPIPE"},
                                     {EMFILE, "EMFILE"},
                                     {ENFILE, "ENFILE"}}) {
    if (number == error) return name;
  }
  return '"' + std::generic_category().message(error) + '"';
}

static std::string escaped(std::string_view bytes) {
  const std::map<char, const char*> escapes{{'\n', "\\n"}, {'\r', "\\r"}, {'\0', "\\0"}};
  std::string text;
  for (const char byte : bytes) {
    const bool is_plain = byte >= ' ' && byte <= '~';
    text += escapes.contains(byte) ? escapes.at(byte) : std::string{is_plain ? byte : '?'};
  }
  return text;
}

std::string excerpt(std::string_view bytes) {
  if (bytes.size() <= 40) return '"' + escaped(bytes) + '"';
  return '"' + escaped(bytes.substr(0, 20)) + "..." + escaped(bytes.substr(bytes.size() - 5)) +
         "\" (" + std::to_string(bytes.size()) + " bytes)";
}

}  // namespace unblock_checks
