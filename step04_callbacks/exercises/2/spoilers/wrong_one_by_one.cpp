// Starts each fetch when the one before it has ended.
// Fails: starts every fetch at once
#include "task.hpp"

static void fetch_rest(Loop& loop, const std::vector<http::Request>& requests,
                       const Answers& so_far, const OnAllDone& on_all_done) {
  if (so_far.size() == requests.size()) return loop.add([=] { on_all_done(so_far); });
  fetch(loop, requests[so_far.size()], [=, &loop](const news::Articles& articles) {
    Answers answers = so_far;
    answers.push_back(articles);
    fetch_rest(loop, requests, answers, on_all_done);
  });
}

void fetch_all(Loop& loop, const std::vector<http::Request>& requests,
               const OnAllDone& on_all_done) {
  fetch_rest(loop, requests, {}, on_all_done);
}
