// A descriptor, its one watch in the loop, and the reader and the writer who share that.
#pragma once

#include <fcntl.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "condition.hpp"
#include "net/descriptor.hpp"
#include "net/error.hpp"
#include "trace/trace.hpp"

// It must outlive its tasks. They throw net::Error.
class AsyncSocket {
 public:
  AsyncSocket(Reactor& reactor, net::Descriptor descriptor)
      : reactor_{reactor}, descriptor_{std::move(descriptor)} {
    ::fcntl(fd(), F_SETFL, O_NONBLOCK);
  }
  AsyncSocket(const AsyncSocket&) = delete;  // Nor can it move: the watch points at it.
  ~AsyncSocket() { close(); }

  int fd() const { return descriptor_.get(); }
  void close() { release().close(); }
  net::Descriptor release() {
    watch_for(std::nullopt);
    return std::move(descriptor_);
  }

  // Either may end too soon, so try the call, and be ready to wait again.
  Condition::Wait readable(const Context& context) {
    if (reader_.has_waiters()) throw std::logic_error{"the socket already has a reader"};
    watch_for(writer_.has_waiters() ? Interest::read_or_write : Interest::read);
    return reader_.wait(context);
  }
  Condition::Wait writable(const Context& context) {
    if (writer_.has_waiters()) throw std::logic_error{"the socket already has a writer"};
    watch_for(reader_.has_waiters() ? Interest::read_or_write : Interest::write);
    return writer_.wait(context);
  }

  // Some bytes, or "" if the peer has closed its end.
  Task<std::string> read(Context context) {
    while (true) {
      co_await readable(context);  // Waiting first gives the others a turn, however fast the peer.
      if (auto bytes = try_read()) co_return std::move(*bytes);
    }
  }

  Task<> write_all(Context context, std::string bytes) {
    context.throw_if_stopped();
    // With a peer that keeps up, a loop of writes would never wait, and nobody else would run.
    if (++writes_in_a_row_ > 100) co_await writable(context);
    for (std::string_view rest = bytes; !rest.empty();) {
      const ssize_t count = ::send(fd(), rest.data(), rest.size(), MSG_NOSIGNAL);
      if (count < 0 && errno != EWOULDBLOCK) throw net::connection_error("send", errno);
      if (count > 0) rest.remove_prefix(count);
      if (!rest.empty()) co_await writable(context);
    }
  }

  Task<net::Descriptor> accept(Context context) {
    while (true) {
      co_await readable(context);
      net::Descriptor client{::accept(fd(), nullptr, nullptr)};
      if (client.is_open()) co_return std::move(client);
      if (errno == EMFILE || errno == ENFILE) {  // The client stays queued: a retry would spin.
        co_await sleep_for(context, std::chrono::milliseconds{100});
      } else if (errno != EWOULDBLOCK && errno != ECONNABORTED) {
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
    trace::empty_read();
    return std::nullopt;
  }

  // With epoll, each change is a system call. So a watch stays after its wait, for the next one.
  void watch_for(std::optional<Interest> interest) {
    if (std::exchange(interest_, interest) == interest) return;
    interest ? reactor_.watch(fd(), *interest, [this] { on_ready(); }) : reactor_.unwatch(fd());
  }

  // The loop does not say what the descriptor is ready for, so whoever waits gets to try.
  void on_ready() {
    writes_in_a_row_ = 0;
    if (reader_.has_waiters()) {
      writer_.notify_one();
      reader_.resume_one();
    } else if (writer_.has_waiters()) {
      writer_.resume_one();
    } else {
      watch_for(std::nullopt);  // Or the loop would spin.
    }
  }

  Reactor& reactor_;
  net::Descriptor descriptor_;
  std::optional<Interest> interest_;
  Condition reader_;
  Condition writer_;
  int writes_in_a_row_ = 0;
};
