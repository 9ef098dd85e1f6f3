// A socket whose calls wait as tasks.
#pragma once

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <span>
#include <string>

#include "net/descriptor.hpp"
#include "readiness.hpp"
#include "sleep.hpp"

namespace unblock {

// Without TCP_NODELAY, a small write is held back until the one before it has been acknowledged,
// which can take 40 ms. A socket that is not TCP's refuses the option, and needs none.
inline void prepare_connection(int fd) {
  const int yes = 1;
  ::setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  ::fcntl(fd, F_SETFD, FD_CLOEXEC);
}

// Its tasks throw net::Error. It can have one reader and one writer at a time.
class AsyncSocket {
 public:
  AsyncSocket(Reactor& reactor, net::Descriptor descriptor)
      : descriptor_{std::move(descriptor)}, readiness_{reactor, fd()} {
    ::fcntl(fd(), F_SETFL, O_NONBLOCK);
  }

  int fd() const { return descriptor_.get(); }
  void close() { release().close(); }
  net::Descriptor release() {
    readiness_.close();
    return std::move(descriptor_);
  }

  Condition::Wait readable(Context context) { return readiness_.readable(context); }
  Condition::Wait writable(Context context) { return readiness_.writable(context); }

  // Some bytes, or "" if the peer has closed its end.
  Task<std::string> read(Context context) {
    while (true) {
      // Waiting first saves a recv that would usually find nothing.
      co_await readable(context);
      if (auto bytes = try_read()) co_return std::move(*bytes);
    }
  }
  // How many bytes it has put in `buffer`, or 0 if the peer has closed its end.
  Task<std::size_t> read(Context context, std::span<char> buffer) {
    if (buffer.empty()) throw std::invalid_argument{"there is no room in the buffer"};
    while (true) {
      co_await readable(context);
      if (const auto count = try_read(buffer)) co_return *count;
    }
  }

  Task<> write_all(Context context, std::string bytes) {
    co_await readiness_.turn_to_write(context);
    for (std::string_view rest = bytes; !rest.empty();) {
      const ssize_t count = ::send(fd(), rest.data(), rest.size(), MSG_NOSIGNAL);
      if (count < 0 && !is_only_early(errno)) throw net::connection_error("send", errno);
      if (count > 0) rest.remove_prefix(count);
      if (!rest.empty()) co_await writable(context);
    }
  }

  Task<net::Descriptor> accept(Context context) {
    co_await readiness_.turn_to_read(context);
    while (true) {
      net::Descriptor client{::accept(fd(), nullptr, nullptr)};
      if (client.is_open()) {
        prepare_connection(client.get());
        co_return std::move(client);
      }
      if (is_shortage(errno)) {  // The client stays in line, so to try again at once would spin.
        const ScopedTimer pause{context.reactor, std::chrono::milliseconds{100},
                                [this] { readiness_.end_pause(); }};
        co_await readiness_.pause_reading(context);
      } else if (!is_only_early(errno) && !is_one_clients_trouble(errno)) {
        throw net::connection_error("accept", errno);
      }
      co_await readable(context);
    }
  }

 private:
  static bool is_only_early(int error) { return error == EWOULDBLOCK || error == EINTR; }
  static bool is_shortage(int error) {
    return error == EMFILE || error == ENFILE || error == ENOBUFS || error == ENOMEM;
  }
  // accept(2) passes on the errors of the connection that was next in line.
  static bool is_one_clients_trouble(int error) {
#ifdef ENONET
    if (error == ENONET) return true;
#endif
    constexpr std::array errors{ECONNABORTED, ECONNRESET, EPROTO,    ENOPROTOOPT,
                                EOPNOTSUPP,   ENETDOWN,   EHOSTDOWN, EHOSTUNREACH,
                                ENETUNREACH,  ETIMEDOUT,  EPERM};
    return std::ranges::find(errors, error) != errors.end();
  }

  std::optional<std::size_t> try_read(std::span<char> buffer) const {
    const ssize_t count = ::recv(fd(), buffer.data(), buffer.size(), 0);
    if (count >= 0) return count;
    if (!is_only_early(errno)) throw net::connection_error("recv", errno);
    return std::nullopt;
  }
  // Not a coroutine, or each waiting reader would have this buffer in its frame.
  std::optional<std::string> try_read() const {
    std::array<char, 65536> buffer;
    const std::optional<std::size_t> count = try_read(buffer);
    if (!count) return std::nullopt;
    return std::string(buffer.data(), *count);
  }

  net::Descriptor descriptor_;
  Readiness readiness_;
};

}  // namespace unblock
