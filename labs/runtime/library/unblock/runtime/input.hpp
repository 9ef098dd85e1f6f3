// Reading a pipe, a terminal or standard input.
#pragma once

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <string>

#include "readiness.hpp"

namespace unblock {

// It borrows the descriptor, and leaves it blocking, since the shell shares that setting. So no
// other process may be reading from it.
class Input {
 public:
  explicit Input(Reactor& reactor, int fd = STDIN_FILENO) : fd_{fd}, readiness_{reactor, fd} {}

  // Some bytes, or "" at the end.
  Task<std::string> read(Context context) {
    co_await readiness_.turn_to_read(context);
    // A regular file is always ready, so it never gets to epoll, which would refuse it.
    while (!is_ready()) co_await readiness_.readable(context);
    std::string bytes(16384, '\0');
    const ssize_t count = ::read(fd_, bytes.data(), bytes.size());
    if (count < 0) throw net::connection_error("read", errno);
    bytes.resize(count);
    co_return bytes;
  }

 private:
  bool is_ready() const {
    pollfd entry{fd_, POLLIN, 0};
    return ::poll(&entry, 1, 0) > 0;
  }

  int fd_;
  Readiness readiness_;
};

}  // namespace unblock
