// The aggregator, on Boost.Asio. A few workers take the sources in turn, and the last one to end
// waits for the inserts.
#include "app/search.hpp"
#include "asio/fetch.hpp"  // Before Asio's headers: see its first include.
#include "shared/source_queue.hpp"
#include "trace/trace.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>

namespace {

struct Run {
  app::Search& search;
  SourceQueue sources{search};
  std::size_t workers = sources.workers();
  std::vector<history::Insert> inserts = {};
  asio::io_context io{1};  // The number is a hint: one thread will run it.
};

awaitable<void> wait_for_inserts(Run& run) {
  history::History& history = run.search.history();
  Watcher watcher{run.io};
  for (const history::Insert& insert : run.inserts) {
    try {
      while (!insert.is_done()) {
        co_await readable(watcher, history.fd());
        history.acknowledge();
      }
    } catch (const history::Error& error) {
      run.search.complain(error);
    }
  }
}

awaitable<void> work(Run& run) {
  app::Search& search = run.search;
  while (const news::Source* source = run.sources.take()) {
    try {
      search.add(*source, co_await fetch_within(search.timeout(), source->request));
      run.inserts.push_back(search.history().start_insert(*source, search.articles(*source)));
    } catch (const net::Error& error) {
      search.add(*source, error);
    }
  }
  if (--run.workers > 0) co_return;
  co_await wait_for_inserts(run);
  run.io.stop();  // Or the progress line would keep it running.
}

awaitable<void> show_progress(Run& run) {
  asio::steady_timer timer{run.io};
  while (true) {
    timer.expires_after(std::chrono::milliseconds{100});
    co_await timer.async_wait(use_awaitable);
    run.search.draw_progress();
  }
}

// What a coroutine throws then comes out of run(). With asio::detached, it would be lost.
void rethrow(const std::exception_ptr& error) {
  if (error) std::rethrow_exception(error);
}

void run_search(app::Search& search) {
  Run run{search};
  asio::co_spawn(run.io, show_progress(run), rethrow);
  for (std::size_t left = run.workers; left > 0; --left) asio::co_spawn(run.io, work(run), rethrow);
  const trace::Asleep asleep{"io_context::run"};  // Asio does not say when it wakes.
  run.io.run();
}

}  // namespace

int main(int argc, char** argv) {
  app::Search search{argc, argv, app::Timeout::each_source};
  try {
    run_search(search);
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
