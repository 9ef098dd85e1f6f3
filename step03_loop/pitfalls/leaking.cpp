// Wrong on purpose: the lambda no longer dangles, because it owns itself.
#include <iostream>
#include <memory>

#include "fetcher.hpp"
#include "loop.hpp"
#include "newsroom/newsroom.hpp"

static void start(Loop& loop, const std::shared_ptr<Fetcher>& fetcher) {
  const auto task = std::make_shared<Loop::Task>();
  *task = [&loop, task, fetcher] {
    fetcher->advance();
    if (!fetcher->is_done()) loop.add(*task);
  };
  loop.add(*task);
}

int main() {
  const newsroom::Newsroom newsroom;
  std::vector<std::weak_ptr<Fetcher>> watched;
  {
    Loop loop;
    for (const news::Source& source : news::make_sources(newsroom.agencies(), "")) {
      const auto fetcher = std::make_shared<Fetcher>(source.request);
      watched.push_back(fetcher);
      start(loop, fetcher);
    }
    loop.run();
  }
  std::erase_if(watched, [](const std::weak_ptr<Fetcher>& fetcher) { return fetcher.expired(); });
  std::cout << "the loop is gone, and " << watched.size() << " fetchers are still alive\n";
}
