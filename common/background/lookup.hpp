// A name lookup that looks like a socket: a helper thread does the blocking,
// and a descriptor becomes readable when it has finished.
#pragma once

#include <functional>
#include <memory>

#include "net/address.hpp"

namespace background {

class Lookup {
 public:
  using Resolver = std::function<net::Addresses(const net::Server&)>;

  // Starts the lookup. A numeric host is done at once, with no thread and no descriptor.
  // If the host is being looked up already, this waits for that answer, and calls no resolver.
  // Whatever goes wrong is thrown later, by take().
  explicit Lookup(const net::Server& server, Resolver resolver = ask_the_system);

  bool is_done() const;
  // To watch for reading, once is_done() has said no. It stays open until take().
  int fd() const;
  // Once it is done, returns the addresses or throws a net::Error.
  net::Addresses take();

 private:
  static net::Addresses ask_the_system(const net::Server& server) { return net::look_up(server); }

  // Shared with the helper thread: a lookup cannot be cancelled, only abandoned.
  struct State;
  class WaitersByHost;
  std::shared_ptr<State> state_;
};

}  // namespace background
