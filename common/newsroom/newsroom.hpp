// The bundled agencies: a real HTTP server in a child process, on a free loopback port.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "net/descriptor.hpp"
#include "news/source.hpp"
#include "newsroom/agencies.hpp"

namespace newsroom {

enum class Scenario { healthy, outage, silent };

class Newsroom {
 public:
  // Forks, so make it before any thread or database. The child ends when this object or this
  // process does, however that happens. Port 0 is any free one. Throws if it cannot listen.
  explicit Newsroom(std::uint16_t port = 0);
  Newsroom(const Newsroom&) = delete;
  Newsroom& operator=(const Newsroom&) = delete;
  ~Newsroom();

  std::uint16_t port() const { return port_; }

  // The eight agencies, with their delays multiplied by `slow`.
  std::vector<news::Listing> agencies(Scenario scenario = Scenario::healthy, double slow = 1) const;

  // Blocks until the child has ended, which it does only if it is killed.
  void wait();

  // Any number of made-to-measure agencies: `number` chooses the name and the feed's format.
  news::Listing agency(std::size_t number, const Knobs& knobs) const;

 private:
  std::uint16_t port_ = 0;
  pid_t child_ = -1;
  net::Descriptor lifeline_;
};

}  // namespace newsroom
