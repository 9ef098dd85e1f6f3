// The linker prefers a program's own definition to a library's, so an answer's calls arrive here.
// Those on a pretend descriptor go to the network, and the rest to the system.
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdlib>
#include <cstring>

#include "checks/real_poll.hpp"
#include "network.hpp"

using sim::Network;

static std::string joined(const iovec* pieces, std::size_t count) {
  std::string bytes;
  for (const iovec& piece : std::span{pieces, count}) {
    bytes.append(static_cast<const char*>(piece.iov_base), piece.iov_len);
  }
  return bytes;
}

// Its one further argument is a number or a pointer, if it has one at all.
static int control(const char* name, int fd, int command, va_list rest) {
  void* const argument = va_arg(rest, void*);
  Network* const network = Network::owner_of(fd);
  if (network == nullptr) return real<int(int, int, ...)>(name)(fd, command, argument);
  return network->fcntl(fd, command, static_cast<int>(reinterpret_cast<std::intptr_t>(argument)));
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the system's are reserved.
extern "C" {

int accept(int fd, sockaddr* address, socklen_t* size) {
  Network* const network = Network::owner_of(fd);
  if (network == nullptr) return real<decltype(accept)>("accept")(fd, address, size);
  if (address != nullptr) std::memset(address, 0, *size);
  return network->accept(fd);
}

ssize_t recv(int fd, void* buffer, size_t size, int flags) {
  Network* const network = Network::owner_of(fd);
  if (network == nullptr) return real<decltype(recv)>("recv")(fd, buffer, size, flags);
  return network->receive("recv", fd, {static_cast<char*>(buffer), size}, flags);
}

ssize_t read(int fd, void* buffer, size_t size) {
  Network* const network = Network::owner_of(fd);
  if (network == nullptr) return real<decltype(read)>("read")(fd, buffer, size);
  return network->receive("read", fd, {static_cast<char*>(buffer), size}, 0);
}

ssize_t send(int fd, const void* bytes, size_t size, int flags) {
  Network* const network = Network::owner_of(fd);
  if (network == nullptr) return real<decltype(send)>("send")(fd, bytes, size, flags);
  return network->send("send", fd, {static_cast<const char*>(bytes), size}, flags);
}

ssize_t write(int fd, const void* bytes, size_t size) {
  Network* const network = Network::owner_of(fd);
  if (network == nullptr) return real<decltype(write)>("write")(fd, bytes, size);
  return network->send("write", fd, {static_cast<const char*>(bytes), size}, 0);
}

ssize_t writev(int fd, const iovec* pieces, int count) {
  Network* const network = Network::owner_of(fd);
  if (network == nullptr) return real<decltype(writev)>("writev")(fd, pieces, count);
  return network->send("writev", fd, joined(pieces, count), 0);
}

ssize_t sendmsg(int fd, const msghdr* message, int flags) {
  Network* const network = Network::owner_of(fd);
  if (network == nullptr) return real<decltype(sendmsg)>("sendmsg")(fd, message, flags);
  return network->send("sendmsg", fd, joined(message->msg_iov, message->msg_iovlen), flags);
}

int shutdown(int fd, int how) {
  Network* const network = Network::owner_of(fd);
  return network ? network->shutdown(fd, how) : real<decltype(shutdown)>("shutdown")(fd, how);
}

int close(int fd) {
  Network* const network = Network::owner_of(fd);
  return network ? network->close(fd) : real<decltype(close)>("close")(fd);
}

int fcntl(int fd, int command, ...) {
  va_list rest;
  va_start(rest, command);
  const int result = control("fcntl", fd, command, rest);
  va_end(rest);
  return result;
}

int ioctl(int fd, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  int* const argument = va_arg(rest, int*);
  va_end(rest);
  Network* const network = Network::owner_of(fd);
  if (network == nullptr || request != FIONBIO) {
    return real<decltype(ioctl)>("ioctl")(fd, request, argument);
  }
  return network->fcntl(fd, F_SETFL, *argument != 0 ? O_NONBLOCK : 0);
}

int setsockopt(int fd, int level, int name, const void* value, socklen_t size) {
  Network* const network = Network::owner_of(fd);
  if (!network) return real<decltype(setsockopt)>("setsockopt")(fd, level, name, value, size);
#ifdef SO_NOSIGPIPE
  if (level == SOL_SOCKET && name == SO_NOSIGPIPE) network->forgo_sigpipe(fd);
#endif
  return 0;
}

int getsockopt(int fd, int level, int name, void* value, socklen_t* size) {
  Network* const network = Network::owner_of(fd);
  if (network == nullptr || level != SOL_SOCKET || name != SO_ERROR) {
    return real<decltype(getsockopt)>("getsockopt")(fd, level, name, value, size);
  }
  *static_cast<int*>(value) = network->take_error(fd);
  return 0;
}

#ifdef __linux__
int accept4(int fd, sockaddr* address, socklen_t* size, int flags) {
  if (!Network::owner_of(fd)) return real<decltype(accept4)>("accept4")(fd, address, size, flags);
  const int client = accept(fd, address, size);
  if (client >= 0 && (flags & SOCK_NONBLOCK) != 0) fcntl(client, F_SETFL, O_NONBLOCK);
  return client;
}
#endif

#ifdef __GLIBC__
// With _FORTIFY_SOURCE, a read into a buffer of known size is compiled as a call of one of these.
// NOLINTBEGIN(bugprone-reserved-identifier)
ssize_t __recv_chk(int fd, void* buffer, size_t size, size_t room, int flags) {
  if (size > room) std::abort();
  return recv(fd, buffer, size, flags);
}

ssize_t __read_chk(int fd, void* buffer, size_t size, size_t room) {
  if (size > room) std::abort();
  return read(fd, buffer, size);
}
// NOLINTEND(bugprone-reserved-identifier)

// And with _FILE_OFFSET_BITS=64, fcntl has this name.
int fcntl64(int fd, int command, ...) {
  va_list rest;
  va_start(rest, command);
  const int result = control("fcntl64", fd, command, rest);
  va_end(rest);
  return result;
}
#endif

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
