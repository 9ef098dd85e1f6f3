// An address on loopback that neither accepts nor refuses, like one behind a broken route.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <stdexcept>
#include <vector>

#include "net/address.hpp"
#include "net/descriptor.hpp"
#include "net/listener.hpp"

inline net::Address loopback(std::uint16_t port) {
  return net::numeric_address({"127.0.0.1", port}).value().front();
}

// A listener that never accepts. Once its backlog is full, the kernel ignores whoever else calls.
class DeafPort {
 public:
  DeafPort() {
    ::listen(listener_.fd(), 1);
    while (callers_.size() < 16) {
      pollfd call{callers_.emplace_back(::socket(AF_INET, SOCK_STREAM, 0)).get(), POLLOUT, 0};
      ::fcntl(call.fd, F_SETFL, O_NONBLOCK);
      const bool is_in = ::connect(call.fd, address().get(), address().size) == 0;
      if (!is_in && ::poll(&call, 1, 50) == 0) return;
    }
    throw std::runtime_error{"the listener's backlog does not fill"};
  }

  std::uint16_t port() const { return listener_.port(); }
  net::Address address() const { return loopback(port()); }

 private:
  net::Listener listener_{{"127.0.0.1", 0}};
  std::vector<net::Descriptor> callers_;
};
