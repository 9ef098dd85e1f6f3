// Step 1's blocking calls, as tasks on a ring. A reference that is passed in must outlive the task.
#pragma once

#include "coroutines/task.hpp"
#include "http/message.hpp"
#include "net/address.hpp"
#include "news/article.hpp"
#include "ring.hpp"

// All of a fetch's requests share one, so a server that drips bytes cannot stretch it.
struct Deadline {
  std::chrono::nanoseconds timeout;
  Operation::Moment moment = std::chrono::steady_clock::now() + timeout;
};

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

// For a helper thread's pipe, which somebody else reads. False if the deadline comes first.
Task<bool> readable(Ring& ring, int fd, std::optional<Operation::Moment> deadline = {});

// These throw net::Error.
Task<RingSocket> connect_to(Ring& ring, net::Server server, Deadline deadline);
Task<RingSocket> connect_to(Ring& ring, net::Addresses addresses, Deadline deadline);
Task<> send_all(Ring& ring, RingSocket& socket, std::string bytes, Deadline deadline);
// Some bytes, or "" if the server has closed its end.
Task<std::string> receive_some(Ring& ring, RingSocket& socket, Deadline deadline);
Task<news::Articles> fetch(Ring& ring, http::Request request, Deadline deadline);
