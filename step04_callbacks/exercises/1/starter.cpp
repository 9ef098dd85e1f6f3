// Exercise 4.1: a fetch that calls back. The task is in README.md.
#include "exercise/not_written_yet.hpp"
#include "fetch.hpp"

void fetch(Loop& loop, const http::Request& request, const OnDone& on_done) {
  not_written_yet(loop, request, on_done);
}
