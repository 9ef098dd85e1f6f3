// Waits for each mirror by running the loop until it is empty.
// Fails: leaves the mirror alone if the first answers
#include "task.hpp"

void fetch_with_mirrors(Loop& loop, const std::vector<http::Request>& mirrors,
                        const OnDone& on_done, const OnError& on_error) {
  Loop::Task report;
  bool has_answer = false;
  for (std::size_t i = 0; i < mirrors.size() && !has_answer; ++i) {
    const auto keep_answer = [&](const news::Articles& articles) {
      has_answer = true;
      report = [on_done, articles] { on_done(articles); };
    };
    fetch(loop, mirrors[i], keep_answer,
          [&](const net::Error& error) { report = [on_error, error] { on_error(error); }; });
    loop.run();
  }
  loop.add(report);
}
