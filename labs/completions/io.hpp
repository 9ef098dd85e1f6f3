// Step 1's blocking calls, as tasks on a ring. A reference that is passed in must outlive the task.
#pragma once

#include "http/message.hpp"
#include "net/address.hpp"
#include "news/article.hpp"
#include "ring.hpp"
#include "shared/tasks.hpp"

// The owner of a socket, which it closes through the ring.
class RingSocket {
 public:
  RingSocket(Ring& ring, int fd) : ring_{ring}, fd_{fd} {}
  RingSocket(RingSocket&& other) noexcept : ring_{other.ring_}, fd_{std::exchange(other.fd_, -1)} {}
  ~RingSocket() { close(); }

  void close() {
    if (fd_ >= 0) ring_.post([this](Entry entry) { io_uring_prep_close(entry, fd_); });
    fd_ = -1;
  }
  int fd() const { return fd_; }

 private:
  Ring& ring_;
  int fd_;
};

// These throw net::Error, or Stopped. The context's reactor must be the ring's.
Task<RingSocket> connect_to(Context context, Ring& ring, net::Addresses addresses);
Task<> send_all(Context context, Ring& ring, RingSocket& socket, std::string bytes);
// Some bytes, or "" if the server has closed its end.
Task<std::string> receive_some(Context context, Ring& ring, RingSocket& socket);
Task<news::Articles> fetch(Context context, Ring& ring, http::Request request);
