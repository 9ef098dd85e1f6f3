// Exercise 4.2: wait for all of several callbacks. The task is in README.md.
#include "exercise/not_written_yet.hpp"
#include "task.hpp"

void fetch_all(Loop& loop, const std::vector<http::Request>& requests,
               const OnAllDone& on_all_done) {
  not_written_yet(loop, requests, on_all_done);
}
