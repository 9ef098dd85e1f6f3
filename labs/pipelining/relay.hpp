// Makes a near server seem far: it passes bytes both ways, each after half of the round trip.
#pragma once

#include <list>

#include "net/listener.hpp"
#include "reactor.hpp"

class Relay {
 public:
  // Listens on a free port of 127.0.0.1. Throws net::Error.
  Relay(Reactor& reactor, const net::Server& target, Clock::duration round_trip);
  ~Relay();

  std::uint16_t port() const { return listener_.port(); }

 private:
  class Link;

  void accept_one();

  Reactor& reactor_;
  net::Addresses target_;
  Clock::duration round_trip_;
  net::Listener listener_{{"127.0.0.1", 0}};
  std::list<Link> links_;
};
