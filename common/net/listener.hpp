// A listening TCP socket, for the servers that the steps talk to.
#pragma once

#include <cstdint>

#include "net/address.hpp"
#include "net/descriptor.hpp"

namespace net {

class Listener {
 public:
  // Port 0 is any free one. Throws net::Error.
  explicit Listener(const Server& where);

  int fd() const { return descriptor_.get(); }
  std::uint16_t port() const { return port_; }
  // Gives the socket away, still listening.
  Descriptor release() { return std::move(descriptor_); }

 private:
  Descriptor descriptor_;
  std::uint16_t port_ = 0;
};

}  // namespace net
