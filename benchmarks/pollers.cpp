// What one event costs each poller, as the number of idle connections grows.
#include <fmt/format.h>

#include "net/descriptor_limit.hpp"
#include "peers/contender.hpp"
#include "pollers/pollers.hpp"

int main(int argc, char** argv) {
  const std::size_t limit = net::raise_descriptor_limit(18'100);
  for (const std::size_t pairs : {3, 10, 30, 100, 450, 1000, 3000, 9000}) {
    for (const std::string& poller : poller_names()) {
      if (2 * pairs + 100 > (poller == "select" ? std::min<std::size_t>(limit, 1024) : limit))
        continue;
      bench::add(fmt::format("idle/{}/{}", poller, pairs), [=] {
        Chain chain{pairs, 1, poller == poller_names().back() ? 10'000 : 100 + 100'000 / pairs};
        return bench::Sample{chain_on_reactor(poller, chain)};
      });
    }
  }
  return bench::run(argc, argv,
                    {.name = "pollers",
                     .description = "10,000 events, one at a time, among so many connections.",
                     .baseline = {poller_names().back()}});
}
