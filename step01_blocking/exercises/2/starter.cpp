// Exercise 1.2: lines out of a stream. The task is in README.md.
#include "exercise/not_written_yet.hpp"
#include "task.hpp"

std::optional<std::string> receive_line(Socket& socket, std::string& unread) {
  not_written_yet(socket, unread);
}
