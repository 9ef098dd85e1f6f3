// Exercise 5.2: fall back on a mirror. The task is in README.md.
#include "exercise/not_written_yet.hpp"
#include "task.hpp"

void fetch_with_mirrors(Loop& loop, const std::vector<http::Request>& mirrors,
                        const OnDone& on_done, const OnError& on_error) {
  not_written_yet(loop, mirrors, on_done, on_error);
}
