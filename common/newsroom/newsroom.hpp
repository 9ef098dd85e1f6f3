// The bundled agencies: a real HTTP server in a child process, on a free loopback port.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "net/descriptor.hpp"
#include "news/source.hpp"

namespace newsroom {

enum class Scenario { healthy, outage, silent };

enum class Fault { none, reset, silent, status, cut_short, not_a_feed };

// What a request's URL can choose.
struct Knobs {
  std::chrono::milliseconds delay{0};  // From the request to the last byte of the reply.
  std::size_t size = 0;                // Of the body, roughly; 0 is an agency's usual few articles.
  int pieces = 1;                      // How many writes the reply comes in.
  Fault fault = Fault::none;
};

class Newsroom {
 public:
  // Forks, so make it before any thread or database. The child ends when this object or this
  // process does, however that happens. Port 0 is any free one. Throws std::system_error.
  explicit Newsroom(std::uint16_t port = 0);
  Newsroom(const Newsroom&) = delete;
  Newsroom& operator=(const Newsroom&) = delete;
  ~Newsroom();

  std::uint16_t port() const { return port_; }

  // The eight agencies, with their delays multiplied by `slow`.
  std::vector<news::Listing> agencies(Scenario scenario = Scenario::healthy, double slow = 1) const;

  // Any number of made-to-measure agencies: `number` chooses the name and the feed's format.
  news::Listing agency(std::size_t number, const Knobs& knobs) const;

 private:
  std::uint16_t port_ = 0;
  pid_t child_ = -1;
  net::Descriptor lifeline_;
};

}  // namespace newsroom
