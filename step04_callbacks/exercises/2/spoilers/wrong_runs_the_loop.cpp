// Waits as step 3 did, by running the loop until it is empty.
// Fails: calls back once with every answer and from the loop
#include "task.hpp"

void fetch_all(Loop& loop, const std::vector<http::Request>& requests,
               const OnAllDone& on_all_done) {
  Answers answers(requests.size());
  for (std::size_t i = 0; i < requests.size(); ++i)
    fetch(loop, requests[i], [&answers, i](const news::Articles& news) { answers[i] = news; });
  loop.run();
  loop.add([answers, on_all_done] { on_all_done(answers); });
}
