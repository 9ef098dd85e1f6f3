// The linker prefers a program's own definition to a library's, so an answer's calls arrive here.
// Those on a pretend socket go to the pretend kernel, and the rest to the system.
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdarg>
#include <cstring>

#ifdef __linux__
#include <sys/epoll.h>
#include <sys/sendfile.h>
#endif

#include "exercise/trial.hpp"
#include "kernel/kernel.hpp"
#include "kernel/real_calls.hpp"

// The first line of most of these. Unless `fd` is pretend, it returns what the system's call does.
#define KERNEL_OR_REAL(name, ...)              \
  Kernel* const kernel = Kernel::owner_of(fd); \
  if (kernel == nullptr)                       \
  return reinterpret_cast<decltype(&::name)>(::dlsym(RTLD_NEXT, #name))(__VA_ARGS__)

namespace unblock_checks {

[[noreturn]] static void refuse_unknown(const std::string& call) {
  check::fail_and_say_where(
      "It calls " + call +
      " on a socket. A real program may, but the checks' sockets are pretend, and\nthe pretend "
      "kernel does not know that call. It knows accept, recv, send, read and write in all\ntheir "
      "usual forms, fcntl, shutdown and close.");
}

static ssize_t gather(Kernel& kernel, const char* call, int fd, std::span<const iovec> pieces,
                      int flags) {
  std::string bytes;
  for (const iovec& piece : pieces) bytes.append(static_cast<char*>(piece.iov_base), piece.iov_len);
  return kernel.send(call, fd, bytes, flags);
}

static ssize_t scatter(Kernel& kernel, const char* call, int fd, std::span<const iovec> pieces,
                       int flags) {
  std::string bytes;
  for (const iovec& piece : pieces) bytes.resize(bytes.size() + piece.iov_len);
  const ssize_t count = kernel.receive(call, fd, bytes, flags);
  std::string_view rest{bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
  for (const iovec& piece : pieces) {
    rest.remove_prefix(rest.copy(static_cast<char*>(piece.iov_base), piece.iov_len));
  }
  return count;
}

// Fills in as much of a caller's result as there is room for.
template <class Value>
static int hand_back(const Value& value, void* result, socklen_t* size) {
  if (result == nullptr) return 0;
  std::memcpy(result, &value, std::min<std::size_t>(*size, sizeof value));
  *size = sizeof value;
  return 0;
}

// Its one further argument is a number or a pointer, if it has one at all.
static int control(const char* name, int fd, int command, va_list rest) {
  void* const argument = va_arg(rest, void*);
  Kernel* const kernel = Kernel::owner_of(fd);
  if (kernel == nullptr) return real<int(int, int, ...)>(name)(fd, command, argument);
  if (command == F_DUPFD || command == F_DUPFD_CLOEXEC) refuse_unknown("fcntl with F_DUPFD");
  bool& blocks = kernel->socket("fcntl", fd).blocks;
  if (command == F_SETFL) blocks = (reinterpret_cast<std::intptr_t>(argument) & O_NONBLOCK) == 0;
  return command == F_GETFL ? O_RDWR | (blocks ? 0 : O_NONBLOCK) : 0;
}

}  // namespace unblock_checks

using namespace unblock_checks;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the system's are reserved.
extern "C" {

int socket(int family, int type, int protocol) {
  Kernel* const kernel = Kernel::current();
  if (kernel == nullptr || family != AF_INET) {
    return real<int(int, int, int)>("socket")(family, type, protocol);
  }
  Kernel::Socket fresh;
#ifdef SOCK_NONBLOCK
  fresh.blocks = (type & SOCK_NONBLOCK) == 0;
#endif
  return kernel->open(fresh);
}

int bind(int fd, const sockaddr* address, socklen_t size) {
  KERNEL_OR_REAL(bind, fd, address, size);
  if (size < sizeof(sockaddr_in) || address->sa_family != AF_INET) {
    errno = size < sizeof(sockaddr_in) ? EINVAL : EAFNOSUPPORT;
    return -1;
  }
  sockaddr_in& bound = kernel->socket("bind", fd).address;
  std::memcpy(&bound, address, sizeof bound);
  if (bound.sin_port == 0) bound.sin_port = htons(40'000);
  return 0;
}

int listen(int fd, int backlog) {
  KERNEL_OR_REAL(listen, fd, backlog);
  kernel->socket("listen", fd).listens = true;
  return 0;
}

int getsockname(int fd, sockaddr* address, socklen_t* size) {
  KERNEL_OR_REAL(getsockname, fd, address, size);
  return hand_back(kernel->socket("getsockname", fd).address, address, size);
}

int getpeername(int fd, sockaddr* address, socklen_t* size) {
  KERNEL_OR_REAL(getpeername, fd, address, size);
  sockaddr_in peer = kernel->socket("getpeername", fd).address;
  peer.sin_family = AF_INET;
  peer.sin_port = htons(50'000 + fd);
  return hand_back(peer, address, size);
}

int accept(int fd, sockaddr* address, socklen_t* size) {
  KERNEL_OR_REAL(accept, fd, address, size);
  const int client = kernel->accept(fd);
  if (client >= 0) getpeername(client, address, size);
  return client;
}

ssize_t read(int fd, void* buffer, size_t size) {
  KERNEL_OR_REAL(read, fd, buffer, size);
  return kernel->receive("read", fd, {static_cast<char*>(buffer), size}, 0);
}

ssize_t recv(int fd, void* buffer, size_t size, int flags) {
  KERNEL_OR_REAL(recv, fd, buffer, size, flags);
  return kernel->receive("recv", fd, {static_cast<char*>(buffer), size}, flags);
}

ssize_t recvfrom(int fd, void* buffer, size_t size, int flags, sockaddr* from, socklen_t* length) {
  KERNEL_OR_REAL(recvfrom, fd, buffer, size, flags, from, length);
  if (from != nullptr) *length = 0;  // TCP does not say.
  return kernel->receive("recvfrom", fd, {static_cast<char*>(buffer), size}, flags);
}

ssize_t readv(int fd, const iovec* pieces, int count) {
  KERNEL_OR_REAL(readv, fd, pieces, count);
  return scatter(*kernel, "readv", fd, {pieces, pieces + count}, 0);
}

ssize_t recvmsg(int fd, msghdr* message, int flags) {
  KERNEL_OR_REAL(recvmsg, fd, message, flags);
  message->msg_namelen = 0;
  message->msg_controllen = 0;
  message->msg_flags = 0;
  const iovec* const pieces = message->msg_iov;
  return scatter(*kernel, "recvmsg", fd, {pieces, pieces + message->msg_iovlen}, flags);
}

ssize_t write(int fd, const void* bytes, size_t size) {
  KERNEL_OR_REAL(write, fd, bytes, size);
  return kernel->send("write", fd, {static_cast<const char*>(bytes), size}, 0);
}

ssize_t send(int fd, const void* bytes, size_t size, int flags) {
  KERNEL_OR_REAL(send, fd, bytes, size, flags);
  return kernel->send("send", fd, {static_cast<const char*>(bytes), size}, flags);
}

ssize_t sendto(int fd, const void* bytes, size_t size, int flags, const sockaddr* to,
               socklen_t length) {
  KERNEL_OR_REAL(sendto, fd, bytes, size, flags, to, length);
  return kernel->send("sendto", fd, {static_cast<const char*>(bytes), size}, flags);
}

ssize_t writev(int fd, const iovec* pieces, int count) {
  KERNEL_OR_REAL(writev, fd, pieces, count);
  return gather(*kernel, "writev", fd, {pieces, pieces + count}, 0);
}

ssize_t sendmsg(int fd, const msghdr* message, int flags) {
  KERNEL_OR_REAL(sendmsg, fd, message, flags);
  const iovec* const pieces = message->msg_iov;
  return gather(*kernel, "sendmsg", fd, {pieces, pieces + message->msg_iovlen}, flags);
}

int shutdown(int fd, int how) {
  KERNEL_OR_REAL(shutdown, fd, how);
  return kernel->shutdown(fd, how);
}

int close(int fd) {
  KERNEL_OR_REAL(close, fd);
  return kernel->close(fd);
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
  KERNEL_OR_REAL(ioctl, fd, request, argument);
  Kernel::Socket& ours = kernel->socket("ioctl", fd);
  if (request == FIONBIO) {
    ours.blocks = *argument == 0;
  } else if (request == FIONREAD && ours.peer != nullptr) {
    *argument = static_cast<int>(ours.peer->bytes_ready_for_answer());
  } else if (request != FIOCLEX) {
    refuse_unknown("ioctl, but not for FIONBIO or FIONREAD,");
  }
  return 0;
}

int setsockopt(int fd, int level, int name, const void* value, socklen_t size) {
  KERNEL_OR_REAL(setsockopt, fd, level, name, value, size);
  [[maybe_unused]] Kernel::Socket& ours = kernel->socket("setsockopt", fd);
#ifdef SO_NOSIGPIPE
  if (level == SOL_SOCKET && name == SO_NOSIGPIPE) ours.raises_sigpipe = false;
#endif
  return 0;
}

int getsockopt(int fd, int level, int name, void* value, socklen_t* size) {
  KERNEL_OR_REAL(getsockopt, fd, level, name, value, size);
  const Kernel::Socket& ours = kernel->socket("getsockopt", fd);
  const std::map<int, int> known{
      {SO_ERROR, name == SO_ERROR && ours.peer ? ours.peer->take_error() : 0},
      {SO_TYPE, SOCK_STREAM},
      {SO_ACCEPTCONN, ours.listens ? 1 : 0},
      {SO_RCVBUF, 65536},
      {SO_SNDBUF, 65536}};
  if (level != SOL_SOCKET || !known.contains(name)) refuse_unknown("getsockopt, for that option,");
  return hand_back(known.at(name), value, size);
}

int dup(int fd) {
  KERNEL_OR_REAL(dup, fd);
  refuse_unknown("dup");
}

int dup2(int fd, int copy) {
  KERNEL_OR_REAL(dup2, fd, copy);
  refuse_unknown("dup2");
}

#ifdef __linux__
int accept4(int fd, sockaddr* address, socklen_t* size, int flags) {
  KERNEL_OR_REAL(accept4, fd, address, size, flags);
  const int client = accept(fd, address, size);
  if (client >= 0) kernel->socket("accept4", client).blocks = (flags & SOCK_NONBLOCK) == 0;
  return client;
}

int epoll_ctl(int epoll, int operation, int fd, epoll_event* event) {
  KERNEL_OR_REAL(epoll_ctl, epoll, operation, fd, event);
  refuse_unknown("epoll_ctl");
}

ssize_t sendfile(int fd, int file, off_t* offset, size_t size) {
  KERNEL_OR_REAL(sendfile, fd, file, offset, size);
  refuse_unknown("sendfile");
}

int recvmmsg(int fd, mmsghdr* messages, unsigned count, int flags, timespec* timeout) {
  KERNEL_OR_REAL(recvmmsg, fd, messages, count, flags, timeout);
  refuse_unknown("recvmmsg");
}

int sendmmsg(int fd, mmsghdr* messages, unsigned count, int flags) {
  KERNEL_OR_REAL(sendmmsg, fd, messages, count, flags);
  refuse_unknown("sendmmsg");
}
#endif

#ifdef __GLIBC__
// With _FORTIFY_SOURCE, a read into a buffer of known size is compiled as a call of one of these.
// NOLINTBEGIN(bugprone-reserved-identifier)
ssize_t __read_chk(int fd, void* buffer, size_t size, size_t room) {
  if (size > room) std::abort();
  return read(fd, buffer, size);
}

ssize_t __recv_chk(int fd, void* buffer, size_t size, size_t room, int flags) {
  if (size > room) std::abort();
  return recv(fd, buffer, size, flags);
}

ssize_t __recvfrom_chk(int fd, void* buffer, size_t size, size_t room, int flags, sockaddr* from,
                       socklen_t* length) {
  if (size > room) std::abort();
  return recvfrom(fd, buffer, size, flags, from, length);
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
