// A ring of socket pairs, round which bytes are passed. Only the loop differs between contenders.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/harness.hpp"
#include "net/descriptor.hpp"

namespace bench {
std::pair<net::Descriptor, net::Descriptor> socket_pair();
}

class Chain {
 public:
  // In an echo, both ends of a pair are links, and each sends the byte back to the other.
  enum class Shape { ring, echo };

  Chain(std::size_t pairs, std::size_t at_once, std::size_t hops, Shape shape = Shape::ring);

  std::size_t size() const { return readers_.size(); }
  int fd(std::size_t link) const { return readers_[link].get(); }

  // Puts the bytes in, and times `run`, which returns after the last hop. The time is scaled to
  // 10,000 hops, so that a slow contender can be given fewer.
  bench::Seconds time(const std::function<void()>& run);
  // Reads the byte that is at `link`, if there is one.
  bool take(std::size_t link) const;
  bool hop(std::size_t link) { return take(link) && pass_on(link); }
  // Writes a byte to the next link, unless enough are on their way. True after the last hop.
  bool pass_on(std::size_t link);

 private:
  void put(std::size_t link);

  std::vector<net::Descriptor> readers_;
  std::vector<net::Descriptor> writers_;
  Shape shape_;
  std::size_t at_once_;
  std::size_t hops_;
  std::size_t written_ = 0;
  std::size_t read_ = 0;
};
