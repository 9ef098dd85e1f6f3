// A descriptor, its one watch in the loop, and the reader and the writer who share that.
#pragma once

#include <fcntl.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

// Whether accept failed because of one client, or for no reason, so that the next may succeed.
inline bool is_passing_error(int error) {
#ifdef ENONET  // Only Linux has it.
  if (error == ENONET) return true;
#endif
  return error == EWOULDBLOCK || error == EINTR || error == ECONNABORTED || error == EPROTO ||
         error == ENETDOWN || error == ENETUNREACH || error == EHOSTDOWN || error == EHOSTUNREACH ||
         error == ENOPROTOOPT || error == EOPNOTSUPP;
}

class AsyncSocket {
 public:
  AsyncSocket(Reactor& reactor, net::Descriptor descriptor)
      : reactor_{reactor}, descriptor_{std::move(descriptor)} {
    ::fcntl(fd(), F_SETFL, O_NONBLOCK);
  }
  AsyncSocket(const AsyncSocket&) = delete;  // Nor can it move: the watch points at it.

  // There is a watch only while a task waits, so these have none to take away.
  int fd() const { return descriptor_.get(); }
  void close() { descriptor_.close(); }
  net::Descriptor release() { return std::move(descriptor_); }

  Task<> readable(const Context& context) { return wait(context, has_reader_); }
  Task<> writable(const Context& context) { return wait(context, has_writer_); }

  // Each of these three waits before its call, so the others get a turn however fast the peer is.
  Task<std::string> read(Context context) {
    while (true) {
      co_await readable(context);
      std::optional<std::string> bytes = try_read();
      if (bytes) co_return std::move(*bytes);
    }
  }

  Task<> write_all(Context context, std::string bytes) {
    if (bytes.empty()) co_await sleep_for(context, {});
    for (std::string_view rest = bytes; !rest.empty();) {
      co_await writable(context);
      const ssize_t count = ::send(fd(), rest.data(), rest.size(), MSG_NOSIGNAL);
      if (count < 0 && errno != EWOULDBLOCK) throw net::connection_error("send", errno);
      if (count > 0) rest.remove_prefix(count);
    }
  }

  Task<net::Descriptor> accept(Context context) {
    while (true) {
      co_await readable(context);
      const int client = ::accept(fd(), nullptr, nullptr);
      if (client >= 0) co_return net::Descriptor{client};
      if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
        co_await sleep_for(context, std::chrono::milliseconds{100});
      } else if (!is_passing_error(errno)) {
        throw net::connection_error("accept", errno);
      }
    }
  }

 private:
  // Not a coroutine, or each waiting reader would have this buffer in its frame.
  std::optional<std::string> try_read() const {
    std::array<char, 65536> buffer;
    const ssize_t count = ::recv(fd(), buffer.data(), buffer.size(), 0);
    if (count >= 0) return std::string(buffer.data(), count);
    if (errno != EWOULDBLOCK) throw net::connection_error("recv", errno);
    return std::nullopt;
  }

  Task<> wait(Context context, bool& is_waiting) {
    if (is_waiting) throw std::logic_error{"a socket has one reader and one writer at a time"};
    is_waiting = true;
    const AtExit leave{[&] {
      is_waiting = false;
      update_watch();
    }};
    update_watch();
    co_await ready_.wait(context);
  }

  // The loop does not say what the descriptor is ready for, so whoever waits gets to try.
  void update_watch() {
    const auto wake = [this] { ready_.notify_all(); };
    if (has_reader_ && has_writer_) {
      reactor_.watch(fd(), Interest::read_or_write, wake);
    } else if (has_reader_) {
      reactor_.watch(fd(), Interest::read, wake);
    } else if (has_writer_) {
      reactor_.watch(fd(), Interest::write, wake);
    } else {
      reactor_.unwatch(fd());
    }
  }

  Reactor& reactor_;
  net::Descriptor descriptor_;
  Condition ready_;
  bool has_reader_ = false;
  bool has_writer_ = false;
};
