// A solution to exercise 4.2.
#include "task.hpp"

void fetch_all(Loop& loop, const std::vector<http::Request>& requests,
               const OnAllDone& on_all_done) {
  if (requests.empty()) return loop.add([on_all_done] { on_all_done({}); });
  const auto answers = std::make_shared<Answers>(requests.size());
  const auto missing = std::make_shared<std::size_t>(requests.size());
  for (std::size_t i = 0; i < requests.size(); ++i) {
    fetch(loop, requests[i], [answers, missing, i, on_all_done](news::Articles articles) {
      (*answers)[i] = std::move(articles);
      if (--*missing == 0) on_all_done(std::move(*answers));
    });
  }
}
