// The aggregator, on a ring.
#include <iostream>

#include "app/search.hpp"
#include "coroutines/waits.hpp"
#include "io.hpp"

namespace {

struct Run {
  app::Search& search;
  Ring ring = {};
  std::size_t taken = 0;
  std::vector<history::Insert> inserts = {};
  std::optional<Operation> pause = {};  // Between two drawings of the progress line.
  bool is_over = false;
};

Task<> work(Run& run) {
  app::Search& search = run.search;
  while (run.taken < search.sources().size()) {
    const news::Source& source = search.sources()[run.taken++];
    try {
      const Deadline deadline{search.timeout()};
      search.add(source, co_await fetch(run.ring, source.request, deadline));
      run.inserts.push_back(search.history().start_insert(source, search.articles(source)));
    } catch (const net::Error& error) {
      search.add(source, error);
    }
  }
}

Task<> wait_for_inserts(Run& run) {
  history::History& history = run.search.history();
  for (const history::Insert& insert : run.inserts) {
    try {
      while (!insert.is_done()) {
        co_await readable(run.ring, history.fd());
        history.acknowledge();
      }
    } catch (const history::Error& error) {
      run.search.complain(error);
    }
  }
}

Task<> show_progress(Run& run) {
  __kernel_timespec interval = to_timespec(std::chrono::milliseconds{100});
  const auto request = [&](Entry entry) { io_uring_prep_timeout(entry, &interval, 0, 0); };
  while (!run.is_over) {
    Operation& pause = run.pause.emplace(run.ring, request);
    if (co_await pause == -ETIME) run.search.draw_progress();
  }
}

Task<> search_all(Run& run) {
  Task<> progress = show_progress(run);
  progress.start();
  std::vector<Task<>> workers;
  const std::size_t count = std::min(run.search.max_connections(), run.search.sources().size());
  while (workers.size() < count) workers.push_back(work(run));
  workers = co_await when_all(std::move(workers));
  co_await wait_for_inserts(run);

  run.is_over = true;
  run.pause->cancel();  // This only asks,
  co_await progress;    // so wait until the timer has completed.
  for (Task<>& worker : workers) worker.result();
}

}  // namespace

int main(int argc, char** argv) {
  app::Search search{argc, argv, app::Timeout::each_source};
  try {
    Run run{search};
    Task<> whole = search_all(run);
    whole.start();
    run.ring.run();
    whole.result();
    return search.print_report();
  } catch (const RingRefused& refusal) {
    std::cerr << "lab_completions: " << refusal.what() << '\n';
    return 1;
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
