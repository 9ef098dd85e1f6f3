// The linker prefers a program's own definition to a library's, so an answer's calls arrive here.
#include "checks/system_calls.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "exercise/check.hpp"

void expect_non_blocking(int fd) {
  const int flags = ::fcntl(fd, F_GETFL);
  expect(flags >= 0, "A descriptor is closed, and still in use. Unwatch it before you close it.");
  expect((flags & O_NONBLOCK) != 0,
         "A socket is blocking, so one client could stall them all. Set O_NONBLOCK on the\n"
         "listener, and on each socket that accept() returns.");
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the system's are reserved.
// It cuts each send short. The visitors call sendto().
extern "C" ssize_t send(int fd, const void* bytes, std::size_t size, int flags) {
  expect_non_blocking(fd);
  struct sigaction on_sigpipe {};
  ::sigaction(SIGPIPE, nullptr, &on_sigpipe);
  expect((flags & MSG_NOSIGNAL) != 0 || on_sigpipe.sa_handler == SIG_IGN,
         "It sent without MSG_NOSIGNAL. Had that client just gone, SIGPIPE would end the server.");
  return ::sendto(fd, bytes, std::min<std::size_t>(size, 3000), flags, nullptr, 0);
}

static AcceptTrouble accept_trouble;

void make_accept_fail(AcceptTrouble trouble) {
  accept_trouble = trouble;
}

template <class... Arguments>
static int troubled(const char* name, Arguments... arguments) {
  const auto real = reinterpret_cast<int (*)(Arguments...)>(::dlsym(RTLD_NEXT, name));
  if (accept_trouble.error == 0) return real(arguments...);
  if (accept_trouble.takes_the_client) {
    const int fd = real(arguments...);
    if (fd < 0) return fd;
    ::close(fd);
  }
  errno = accept_trouble.error;
  return -1;
}

extern "C" int accept(int listener, sockaddr* address, socklen_t* size) {
  return troubled("accept", listener, address, size);
}

#ifdef __linux__
extern "C" int accept4(int listener, sockaddr* address, socklen_t* size, int flags) {
  return troubled("accept4", listener, address, size, flags);
}
#endif
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
