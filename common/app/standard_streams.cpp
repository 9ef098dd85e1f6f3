// One check as the program starts, and one as it exits.
#include "app/standard_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace app {

void guard_standard_streams(const std::string& program) {
  // A new descriptor gets the lowest free number, so a pipe, a socket or the history would take the
  // place of a closed stream, and be printed into.
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(fd, F_GETFD) < 0 && ::open("/dev/null", O_RDONLY) != fd) std::_Exit(1);
  }
  static const std::string complaint = program + ": cannot write to standard output";
  std::atexit([] {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
    std::fprintf(stderr, "%s\n", complaint.c_str());
    std::_Exit(1);
  });
}

}  // namespace app
