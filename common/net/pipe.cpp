// pipe() and fcntl(), since macOS has no pipe2().
#include "net/pipe.hpp"

#include <fcntl.h>

#include <array>
#include <cerrno>

#include "net/error.hpp"

namespace net {

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) throw connection_error("pipe", errno);
  reader = Descriptor{ends[0]};
  writer = Descriptor{ends[1]};
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
}

void Pipe::signal() const {
  while (::write(writer.get(), "!", 1) < 0 && errno == EINTR) continue;
}

}  // namespace net
