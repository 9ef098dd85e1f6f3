// Your own runtime, as far as stage 3.
#pragma once

#include <fcntl.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <string>

#include "spoilers/2.hpp"

class AsyncSocket {
 public:
  AsyncSocket(Reactor& reactor, net::Descriptor descriptor)
      : reactor_{reactor}, descriptor_{std::move(descriptor)} {
    ::fcntl(fd(), F_SETFL, O_NONBLOCK);
  }
  AsyncSocket(const AsyncSocket&) = delete;
  ~AsyncSocket() { close(); }

  int fd() const { return descriptor_.get(); }
  void close() { release().close(); }
  net::Descriptor release() {
    if (descriptor_.is_open()) reactor_.unwatch(fd());
    return std::move(descriptor_);
  }

  Task<> readable(Context context) { return wait(context, has_reader_); }
  Task<> writable(Context context) { return wait(context, has_writer_); }

  Task<std::string> read(Context context) {
    std::array<char, 4096> buffer;
    while (true) {
      co_await readable(context);
      const ssize_t count = ::recv(fd(), buffer.data(), buffer.size(), 0);
      if (count >= 0) co_return std::string(buffer.data(), count);
      if (errno != EWOULDBLOCK) throw net::connection_error("recv", errno);
    }
  }

  Task<> write_all(Context context, std::string bytes) {
    for (std::size_t sent = 0; sent < bytes.size();) {
      co_await writable(context);
      const ssize_t count = ::send(fd(), &bytes[sent], bytes.size() - sent, MSG_NOSIGNAL);
      if (count < 0 && errno != EWOULDBLOCK) throw net::connection_error("send", errno);
      if (count > 0) sent += count;
    }
  }

  Task<net::Descriptor> accept(Context context) {
    while (true) {
      co_await readable(context);
      const int client = ::accept(fd(), nullptr, nullptr);
      if (client >= 0) co_return net::Descriptor{client};
      if (errno == EMFILE || errno == ENFILE) {
        co_await sleep_for(context, std::chrono::milliseconds{100});
      } else if (errno != EWOULDBLOCK && errno != ECONNABORTED) {
        throw net::connection_error("accept", errno);
      }
    }
  }

 private:
  Task<> wait(Context context, bool& is_waiting) {
    if (std::exchange(is_waiting, true)) throw std::logic_error{"another task is waiting for that"};
    const AtExit leave{[&] {
      is_waiting = false;
      update_watch();
    }};
    update_watch();
    co_await ready_.wait(context);
  }

  void update_watch() {
    if (!has_reader_ && !has_writer_) return reactor_.unwatch(fd());
    const Interest one = has_reader_ ? Interest::read : Interest::write;
    reactor_.watch(fd(), has_reader_ && has_writer_ ? Interest::read_or_write : one,
                   [this] { ready_.notify_all(); });
  }

  Reactor& reactor_;
  net::Descriptor descriptor_;
  Condition ready_;
  bool has_reader_ = false;
  bool has_writer_ = false;
};
