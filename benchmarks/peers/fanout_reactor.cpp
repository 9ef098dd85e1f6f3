// With step 6's fetch.
#include "fetch.hpp"
#include "peers/fanout.hpp"

std::vector<news::Articles> fetch_all(Reactor& reactor, const std::vector<std::string>& urls) {
  std::vector<news::Articles> feeds;
  const OnDone keep = [&](news::Articles articles) { feeds.push_back(std::move(articles)); };
  for (const std::string& url : urls) {
    fetch(reactor, {http::Url::parse(url)}, std::chrono::seconds{30}, keep,
          [](const net::Error&) {});
  }
  reactor.run();
  return feeds;
}
