// A solution to exercise 1.2.
#include "task.hpp"

std::optional<std::string> receive_line(Socket& socket, std::string& unread) {
  while (unread.find('\n') == std::string::npos) {
    const std::string bytes = socket.receive_some();
    if (bytes.empty() && unread.empty()) return std::nullopt;
    if (bytes.empty()) throw net::Error{net::ErrorKind::protocol, "the last line is cut short"};
    unread += bytes;
  }
  std::string line = unread.substr(0, unread.find('\n'));
  unread.erase(0, line.size() + 1);
  return line;
}
