// PROGRAM POLLER URL-FILE prints the seconds, the feeds that had articles, and the peak memory.
#include <fstream>
#include <iostream>
#include <iterator>

#include "net/descriptor_limit.hpp"
#include "peers/fanout.hpp"
#include "pollers/pollers.hpp"
#include "process/memory.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::ifstream file{argv[2]};
  const std::vector<std::string> urls{std::istream_iterator<std::string>{file}, {}};
  net::raise_descriptor_limit(urls.size() + 32);
  Reactor reactor{make_poller(argv[1])};

  const Clock::time_point start = Clock::now();
  std::vector<news::Articles> feeds = fetch_all(reactor, urls);
  const std::chrono::duration<double> taken = Clock::now() - start;

  std::erase(feeds, news::Articles{});
  std::cout << taken.count() << ' ' << feeds.size() << ' ' << process::proc_figure("VmHWM") << '\n';
}
