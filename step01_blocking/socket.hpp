// A TCP connection whose calls block: each returns only when it has done its job.
#pragma once

#include <string>
#include <string_view>

#include "net/address.hpp"
#include "net/descriptor.hpp"

class Socket {
 public:
  // Connects to the first address that accepts.
  explicit Socket(const net::Addresses& addresses);

  void send_all(std::string_view bytes);
  // Some bytes, or "" if the server has closed its end.
  std::string receive_some();

  void close() { descriptor_.close(); }
  int fd() const { return descriptor_.get(); }

 private:
  net::Descriptor descriptor_;
};
