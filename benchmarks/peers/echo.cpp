// Every byte that comes back is compared, and all are counted.
#include "peers/echo.hpp"

#include <sys/socket.h>

#include <array>

namespace bench {

Echo::Echo(std::size_t count) {
  while (message_.size() < 64) message_ += static_cast<char>('0' + message_.size());
  while (pairs.size() < count) {
    std::array<int, 2> ends{};
    require(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0, "too few descriptors");
    pairs.emplace_back(net::Descriptor{ends[0]}, net::Descriptor{ends[1]});
  }
}

std::size_t Echo::hear(std::size_t offset, std::string_view part) {
  if (part.empty() || message_.compare(offset, part.size(), part) != 0) {
    throw std::runtime_error{"the echo is not what was sent"};
  }
  heard_ += part.size();
  return part.size();
}

Seconds Echo::time(const std::function<void()>& run) const {
  const Seconds taken = time_of(run);
  require(heard_ == pairs.size() * bytes(), "some trips were not made");
  return taken;
}

}  // namespace bench
