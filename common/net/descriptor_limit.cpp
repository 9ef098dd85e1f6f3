// The usual soft limit is 1,024, or 256 on macOS: too few for a long source list.
#include "net/descriptor_limit.hpp"

#include <fcntl.h>
#include <sys/resource.h>

#include <algorithm>

#include "net/descriptor.hpp"

namespace net {

std::size_t raise_descriptor_limit(std::size_t expected_use) {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  // macOS calls its hard limit infinite, and then refuses more than 10,240.
  for (const rlim_t wanted : {rlim_t{1} << 20, rlim_t{10'240}}) {
    const rlimit raised{std::min(wanted, limit.rlim_max), limit.rlim_max};
    if (raised.rlim_cur > limit.rlim_cur && ::setrlimit(RLIMIT_NOFILE, &raised) == 0)
      limit = raised;
  }
  // Once a process has threads, Linux stalls for milliseconds each time that it has to double the
  // table of descriptors. Opening a high one now grows the table with no stall.
  const auto highest = static_cast<int>(std::min<rlim_t>(expected_use, limit.rlim_cur - 1));
  const net::Descriptor high{::fcntl(STDERR_FILENO, F_DUPFD, highest)};
  return limit.rlim_cur;
}

std::size_t fetches_within(std::size_t limit) {
  constexpr std::size_t reserve = 32;  // For the standard streams, the history, the trust store.
  const std::size_t spare = limit > reserve ? limit - reserve : 0;
  // A fetch holds at most two: both ends of its lookup's pipe, or a refused socket and the next.
  // While a helper thread is looking up its host, getaddrinfo holds a third.
  const std::size_t for_lookups = std::min(spare / 3, max_lookups);
  return std::max<std::size_t>((spare - for_lookups) / 2, 1);
}

}  // namespace net
