// With the completions lab's fetch, on a ring of its own. The reactor stays idle.
#include "completions/io.hpp"
#include "net/error.hpp"
#include "peers/fanout.hpp"

std::vector<news::Articles> fetch_all(Reactor&, const std::vector<std::string>& urls) {
  Ring ring;
  std::vector<Task<news::Articles>> fetches;
  fetches.reserve(urls.size());
  for (const std::string& url : urls) {
    const auto download = [&](Context limited) {
      return fetch(limited, ring, {http::Url::parse(url)});
    };
    fetches.push_back(with_deadline({ring.reactor()}, std::chrono::seconds{30}, download));
    fetches.back().start();
  }
  ring.run();
  std::vector<news::Articles> feeds;
  for (Task<news::Articles>& each : fetches) {
    try {
      feeds.push_back(each.result());
    } catch (const net::Error&) {
      feeds.emplace_back();  // With no articles, it is not counted.
    }
  }
  return feeds;
}
